import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from PIL import Image
from skimage.data import chelsea
from threadpoolctl import threadpool_info, threadpool_limits

from segmentation import GraphCut, SegmentationError, read_image
from segmentation.imaging.region_metrics import covering, worst_region_iou
from segmentation.methods.partitioning import partition
from segmentation.methods.spectral.settings import AffinityCut, NormalizedCut
from segmentation.progress import listening

CAT = chelsea()
GRAPHS = ["all-pairs", "superpixels", "pixels"]


@pytest.mark.parametrize("seed", range(40))
def test_any_settings_on_any_shape_give_each_label(seed):
    rng = np.random.default_rng(seed)
    shape = [(1, 40), (40, 1), (2, 2), (9, 14, 3)][seed % 4]
    image = rng.random(shape) * rng.integers(2)
    parameters = NormalizedCut.parameters().items()
    choices = {name: p.choices[rng.integers(len(p.choices))] for name, p in parameters if p.choices}
    sigmas = rng.choice(np.array([None, 1e-6, 0.3, 1e6]), 2)
    result = partition(image, rng.choice([NormalizedCut, AffinityCut])(3, *sigmas, **choices))
    assert result.labels.shape == shape[:2]
    assert set(result.labels.flat) == set(range(result.segments))
    assert result.segments == 3 or any("give only" in note for note in result.notes)
    assert 0 <= result.ncut < 3


@pytest.mark.parametrize("graph", GRAPHS)
def test_the_reported_settings_give_the_same_labels(graph):
    image = CAT[::12, ::12]
    result = partition(image, NormalizedCut(5, graph=graph))
    assert None not in vars(result.settings).values()
    np.testing.assert_array_equal(partition(image / 255, result.settings).labels, result.labels)


@pytest.mark.parametrize("length", [30, 5000])
def test_a_single_row_is_cut_at_its_step(length):
    row = np.arange(length)[None] > length // 3
    assert worst_region_iou(partition(row, NormalizedCut(2)).labels, row) > 0.99


def test_a_constant_picture_is_cut_by_position_and_says_so():
    result = partition(np.zeros((10, 20)), NormalizedCut(2))
    assert worst_region_iou(result.labels, np.indices((10, 20))[1] // 10) == 1
    assert "one colour" in result.notes[0]


@pytest.mark.parametrize("graph", GRAPHS)
def test_a_graph_that_falls_apart_says_so(graph):
    image = CAT[::10, ::10] if graph == "pixels" else CAT[::30, ::30]
    result = partition(image, NormalizedCut(3, sigma_distance=0.01, graph=graph))
    assert "falls apart" in result.notes[0]


def test_bad_requests_name_their_cure():
    with pytest.raises(SegmentationError, match="fewer segments"):
        partition(np.eye(2), NormalizedCut(5))
    with pytest.raises(SegmentationError, match="scale the picture down"):
        partition(CAT, NormalizedCut(graph="all-pairs"))
    with pytest.raises(SegmentationError, match="call segment"):
        partition(CAT, GraphCut())


def test_a_large_picture_gets_sharp_labels_without_being_copied():
    truth = np.hypot(*(np.indices((1500, 2000)) - 700)) < 400
    image = np.where(truth[..., None], [0.9, 0.2, 0.1], [0.1, 0.3, 0.8])
    partition(CAT)  # Loading the compiled loops is not what is measured.
    tracemalloc.start()
    labels = partition(image, NormalizedCut(2)).labels
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < image.nbytes
    assert worst_region_iou(labels, truth) > 0.99


def test_threads_agree_and_leave_global_state_alone():
    def labels(graph):
        return partition(CAT[::8, ::8], NormalizedCut(graph=graph)).labels

    graphs = ["superpixels", "pixels"] * 2
    random_state = np.random.get_state()[1:3]  # noqa: NPY002
    expected = list(map(labels, graphs))
    with threadpool_limits(2), ThreadPoolExecutor(4) as pool:
        before = threadpool_info()
        np.testing.assert_array_equal(list(pool.map(labels, graphs)), expected)
        assert threadpool_info() == before
    np.testing.assert_equal(np.random.get_state()[1:3], random_state)  # noqa: NPY002


def test_the_iterative_solver_can_be_cancelled():
    heard = []

    def cancel_soon(activity, fraction):
        heard.append(activity)
        if heard.count("Finding eigenvectors") == 3:
            raise InterruptedError

    with listening(cancel_soon), pytest.raises(InterruptedError):
        partition(CAT[::8, ::8], NormalizedCut(graph="pixels"))


def test_photographs_are_cut_much_as_people_cut_them(data):
    coverings = []
    for path in (data / "bsds" / "images").glob("*.jpg"):
        labels = partition(read_image(path), NormalizedCut(8)).labels
        people = (data / "bsds" / "human").glob(f"{path.stem}_*.png")
        coverings.append(np.mean([covering(labels, np.asarray(Image.open(p))) for p in people]))
    assert np.mean(coverings) > 0.555  # Rounding on another machine can move it by 0.01.
