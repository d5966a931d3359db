"""The engine against the plain pipeline and OpenCV, side by side.

python -m benchmarks.engine DATA_FOLDER [WALLPAPER_FOLDER]
"""

import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks import photographs, plain
from benchmarks.timing import peak_bytes, print_table, seconds
from segmentation import GMM, GraphCut, segment
from segmentation.arrays import Bytes, Floats
from segmentation.methods.segmenting import segment_scene
from segmentation.stages import Picture, Scene
from segmentation.tuning import tune_process

Cases = Iterable[tuple[Bytes, Bytes]]


def ratios(theirs: Iterable[float], ours: Iterable[float]) -> str:
    each = np.array(list(theirs)) / list(ours)
    return f"{np.median(each):.1f}× ({each.min():.1f}×)"


def graph_cut_row(name: str, cases: Cases, repeats: int) -> list[Any]:
    ours, plains, opencvs, memory, agreement = [], [], [], [], []
    for pixels, scribbles in cases:
        image = pixels / 255
        time, result = seconds(segment, image, scribbles, repeats=repeats)
        plain_time, mask = seconds(plain.graph_cut, image, scribbles, repeats=repeats)
        ours.append(time)
        plains.append(plain_time)
        opencvs.append(seconds(plain.opencv_grabcut, pixels, scribbles, repeats=repeats)[0])
        memory.append(peak_bytes(segment, image, scribbles) / scribbles.size)
        agreement.append((mask == result.mask).mean())
    times = (f"{1000 * np.median(each):,.0f}" for each in (ours, plains, opencvs))
    speed_ups = ratios(plains, ours), ratios(opencvs, ours)
    return [name, *times, *speed_ups, f"{max(memory):.0f}", f"{min(agreement):.4%}"]


def lambda_move(image: Floats, scribbles: Bytes) -> tuple[float, float]:
    """From λ₂ = 30 to 45. Both sides keep the costs, which do not depend on λ."""
    scene, times = Scene(Picture(image), scribbles), []
    for _ in range(2):
        segment_scene(scene, GraphCut(lambda2=30))
        times.append(seconds(segment_scene, scene, GraphCut())[0])
    kept = plain.costs_and_differences(image, scribbles)
    return min(times), seconds(plain.cut, scribbles, *kept, repeats=2)[0]


def mixtures(image: Floats, scribbles: Bytes) -> tuple[float, float]:
    ours = seconds(segment, image, scribbles, GMM(), repeats=2)[0]
    return ours, seconds(plain.gmm, image, scribbles, repeats=2)[0]


def other_row(name: str, cases: Cases, race: Callable[..., tuple[float, float]]) -> list[str]:
    our_times, their_times = np.array([race(pixels / 255, strokes) for pixels, strokes in cases]).T
    times = (f"{1000 * np.median(each):.1f}" for each in (our_times, their_times))
    return [name, *times, ratios(their_times, our_times)]


def main(data: Path, wallpapers: Path = Path("/usr/share/backgrounds")) -> None:
    small = list(photographs.grabcut50(data))
    tune_process()  # As the app and the command do. The rivals share the process.
    segment(*small[0])  # Compile.
    others = {"`GraphCut`, a move of λ₂": lambda_move, "`GMM`": mixtures}
    print_table(
        ("On grabcut50", "Ours, ms", "Plain, ms", "Against plain"),
        (other_row(name, small, race) for name, race in others.items()),
    )
    sets = [
        ("grabcut50", small, 2),
        ("BSDS, blind strokes", photographs.bsds(data), 2),
        ("2 MP", photographs.large(wallpapers, 2), 2),
        ("12 MP", photographs.large(wallpapers, 12), 1),
        ("Noise, 0.25 MP", photographs.noise(), 1),
    ]
    times, ratio_names = (
        ("`GraphCut`, ms", "Plain, ms", "OpenCV, ms"),
        ("Against plain", "Against OpenCV"),
    )
    print_table(
        ("Pictures", *times, *ratio_names, "Bytes a pixel", "Same as plain"),
        (graph_cut_row(*each) for each in sets),
    )


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
