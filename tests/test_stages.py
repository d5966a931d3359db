"""The cache gives `segment`'s result, whatever is done to its inputs and outputs."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from segmentation import GMM, GrabCut, GraphCut, GuidedCut, Histogram, segment
from segmentation.methods.segmenting import segment_scene
from segmentation.stages import Picture, Scene
from tests.pictures import disc_scene

PIXELS, SCRIBBLES, _ = disc_scene(noise=0.25)
METHODS = [Histogram(), GMM(), GraphCut(lambda1=0, lambda2=2), GrabCut(), GuidedCut()]


@pytest.mark.parametrize("settings", METHODS, ids=lambda settings: settings.name)
@pytest.mark.parametrize("pixels", [PIXELS, PIXELS / 255], ids=["uint8", "float"])
def test_editing_inputs_and_results_changes_nothing(pixels, settings):
    image, scribbles = pixels.copy(), SCRIBBLES.copy()
    scene = Scene(Picture(image), scribbles)
    image[:], scribbles[:] = 0, (3 - scribbles) % 3
    first = segment_scene(scene, settings)
    for array in (first.labels, *first.arrays().values()):
        if isinstance(array, np.ndarray) and array.flags.writeable:
            array[...] = 0
    assert (
        segment_scene(scene, settings).labels == segment(pixels, SCRIBBLES, settings).labels
    ).all()


def test_threads_can_share_a_scene():
    scene = Scene(Picture(PIXELS), SCRIBBLES)
    jobs = [GraphCut(k, 0, lambda2) for k in (1, 3) for lambda2 in (0, 1, 2)]
    expected = {settings: segment(PIXELS, SCRIBBLES, settings).energy for settings in jobs}
    with ThreadPoolExecutor(6) as pool:
        energies = pool.map(lambda settings: segment_scene(scene, settings).energy, 8 * jobs)
    assert list(energies) == [expected[settings] for settings in 8 * jobs]
