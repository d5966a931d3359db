"""Quality, speed and memory of the spectral cuts: python -m benchmarks.spectral DATA_FOLDER"""

import resource
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import numpy as np
from PIL import Image
from skimage.graph import cut_normalized, rag_mean_color
from skimage.segmentation import felzenszwalb, slic
from sklearn.manifold import spectral_embedding

from benchmarks.timing import print_table, seconds
from segmentation.arrays import Integers, Pixels
from segmentation.imaging.region_metrics import adjusted_rand_index, covering
from segmentation.io.pictures import read_pixels
from segmentation.methods.partitioning import partition
from segmentation.methods.spectral.settings import AffinityCut, NormalizedCut, SpectralCut
from segmentation.workflows.experiments import EXPERIMENTS, run_cell

SEGMENTS = 8
DEFAULT = NormalizedCut(SEGMENTS)
VARIANTS = {
    "NormalizedCut": DEFAULT,
    'features="colour"': NormalizedCut(SEGMENTS, features="colour"),
    'features="intensity"': NormalizedCut(SEGMENTS, features="intensity"),
    'combine="sum"': NormalizedCut(SEGMENTS, combine="sum"),
    'threshold="two-means"': NormalizedCut(SEGMENTS, threshold="two-means"),
    "recursive=True": NormalizedCut(SEGMENTS, recursive=True),
    "AffinityCut": AffinityCut(SEGMENTS),
}


def scores(test: int, settings: SpectralCut, side: int = 25) -> Pixels:
    """ARI and worst-region IoU, one row for each noise seed."""
    experiment = EXPERIMENTS[test]
    seeds = range(10 if experiment.noise else 1)
    cells = [run_cell(*experiment.picture(seed=seed, side=side), settings) for seed in seeds]
    return np.array([(cell.ari, cell.worst_iou) for cell in cells])


def experiment_rows() -> Iterator[list[object]]:
    for test, experiment in EXPERIMENTS.items():
        published = [
            ", ".join(f"{scores(test, settings)[:, 0].mean():.2f}" for settings in row)
            for row in experiment.grid
        ]
        worst = [scores(test, NormalizedCut(experiment.segments), s).min(axis=0) for s in (25, 40)]
        yield [test, *published, *(f"{ari:.2f} / {iou:.2f}" for ari, iou in worst)]


def scikit_image_cut(image: Pixels, sigma: float, thresh: float) -> Integers:
    superpixels = slic(image, compactness=30, n_segments=400)
    graph = rag_mean_color(image, superpixels, mode="similarity", sigma=sigma)
    return cut_normalized(superpixels, graph, thresh, rng=0)


# Each peer runs with all of these settings, and only its best is reported.
PEERS: dict[str, list[partial[Integers]]] = {
    "`cut_normalized`": [
        partial(scikit_image_cut, sigma=sigma, thresh=thresh)
        for sigma, thresh in ((255, 1e-3), (1000, 0.01), (1000, 0.02))
    ],
    "`felzenszwalb`": [
        partial(felzenszwalb, scale=scale, min_size=least)
        for scale in (100, 300, 1000)
        for least in (500, 2000)
    ],
}


def our_cut(settings: SpectralCut, image: Pixels) -> Integers:
    return partition(image, settings).labels


def measure(method: Callable[[Pixels], Integers], paths: list[Path]) -> list[str]:
    """The mean covering and ARI, the range of the number of segments, and the median time."""
    rows = []
    for path in paths:
        time, labels = seconds(method, read_pixels(path))
        people = (path.parents[1] / "human").glob(f"{path.stem}_*.png")
        truths = [np.asarray(Image.open(person)) for person in people]
        each = [(covering(labels, t), adjusted_rand_index(labels, t)) for t in truths]
        rows.append([*np.mean(each, axis=0), len(np.unique(labels)), time])
    coverings, aris, counts, times = np.array(rows).T
    segments = f"{counts.min():.0f} to {counts.max():.0f}"
    return [f"{coverings.mean():.3f}", f"{aris.mean():.3f}", segments, f"{np.median(times):.3f}"]


def photograph_rows(paths: list[Path]) -> Iterator[list[str]]:
    our_cut(DEFAULT, read_pixels(paths[0]))  # Loads the compiled loops.
    for name, settings in VARIANTS.items():
        yield [name, *measure(partial(our_cut, settings), paths)]
    for name, tries in PEERS.items():
        scored, best = max(((measure(each, paths), each) for each in tries), key=lambda x: x[0])
        chosen = ", ".join(f"{key}={value:g}" for key, value in best.keywords.items())
        yield [f"scikit-image {name}, `{chosen}`", *scored]


def pixel_graph_row(path: Path) -> list[object]:
    """Our time is for all of `partition`; arpack's is for the eigenvectors alone."""
    ours, result = seconds(partition, read_pixels(path), NormalizedCut(SEGMENTS, graph="pixels"))
    arpack = partial(spectral_embedding, eigen_solver="arpack", drop_first=False, random_state=0)
    theirs, _ = seconds(partial(arpack, n_components=SEGMENTS), result.weights)
    speed = f"{ours:.2f}", f"{theirs:.1f}", f"{theirs / ours:.1f}×"
    return [path.stem, *speed, f"{result.residual:.1e}"]


def size_row(path: Path, width: int, height: int) -> list[object]:
    """For a process of its own, whose peak includes the imports and the float64 picture."""
    image = np.asarray(Image.open(path).resize((width, height))) / 255
    time, _ = seconds(partition, image, DEFAULT, repeats=3)
    unit = 1 if sys.platform == "darwin" else 1024
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit
    return [f"{width} × {height}", f"{time:.3f}", f"{peak / 1e6:.0f}"]


def main(data: Path) -> None:
    paths = sorted((data / "bsds" / "images").glob("*.jpg"))
    # First, because a child process starts out with its parent's peak.
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        sizes = (25, 25), (40, 40), (640, 480), (4000, 3000)
        rows = [pool.submit(size_row, paths[0], *size).result() for size in sizes]
    print_table(["Picture", "Seconds", "Peak MB"], rows)
    header = ["Test", "AffinityCut", "NormalizedCut", "Automatic, 25 × 25", "Automatic, 40 × 40"]
    print_table(header, experiment_rows())
    print_table(["Method", "Covering", "ARI", "Segments", "Seconds"], photograph_rows(paths))
    header = ["Photograph", "Pixel graph, seconds", "arpack, seconds", "Speed", "Residual"]
    print_table(header, map(pixel_graph_row, paths[:3]))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
