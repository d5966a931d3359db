"""What `cue_weights` learns from: the cues at some pixels, each with its true answer."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from benchmarks.cutout_data import Photograph
from segmentation.arrays import Bytes, Floats, Mask
from segmentation.imaging.metrics import iou
from segmentation.imaging.resizing import resize_labels
from segmentation.imaging.truth import IGNORED, INSIDE
from segmentation.methods.corrections.cues import Mistake, measure_cues
from segmentation.methods.corrections.replay import weights_name
from segmentation.methods.segmenting import segment_scene
from segmentation.scribbles import FOREGROUND, draw_stroke
from segmentation.settings import Settings
from segmentation.stages import Picture, Scene
from segmentation.workflows.simulated_user import deepest_mistake, with_dab

OPENING_PIXELS, CORRECTION_PIXELS, CLASS_PIXELS = 3000, 600, 1000  # Sampled for each example.
GOOD_ENOUGH = 0.95  # The IoU at which the simulated user stops.
# To change too little costs one more stroke, but to change too much loses good work. So a pixel
# that should have stayed counts this many times. GrabCut's costs say little about where to stop.
OVERREACH = {
    "guided, adding": 1.0,
    "guided, removing": 1.3,
    "grabcut, adding": 1.8,
    "grabcut, removing": 3.0,
}
STROKE_WIDTH, STROKE_LENGTH = 7, 30


class Example(NamedTuple):
    """Rows of cues. An example's photograph decides its fold."""

    photograph: int
    cues: dict[str, Floats]
    answers: np.ndarray
    importance: Floats


def openings(photograph: Photograph, picture: Picture) -> dict[str, Scene]:
    scenes = {kind: Scene(picture, strokes) for kind, strokes in photograph.scribbles.items()}
    on_object = photograph.scribbles["Sparse"] == FOREGROUND
    return scenes | {"Box and a stroke": Scene(picture, on_object, photograph.box)}


def opening_example(number: int, maps: dict[str, Floats], truth: Bytes, share: float) -> Example:
    """As in IoU, a wrong pixel counts more if the object is small."""
    truth = resize_labels(truth, maps["Constant"].shape)
    cell = share / (truth == INSIDE).sum()
    return _sample(number, maps, truth == INSIDE, truth != IGNORED, cell, OPENING_PIXELS)


def class_example(number: int, maps: dict[str, Floats], truth: Bytes) -> Example:
    """Each row has a column for each class. A wrong pixel counts more if its region is small."""
    truth = resize_labels(truth, maps["Nearness"].shape[1:]).ravel()
    cells = np.random.default_rng(number).choice(np.flatnonzero(truth), CLASS_PIXELS)
    cues = {name: values.reshape(len(values), -1).T[cells] for name, values in maps.items()}
    importance = np.bincount(truth)[truth[cells]] ** -0.5
    return Example(number, cues, truth[cells] - 1, importance / importance.sum())


def correction_examples(
    number: int, scene: Scene, settings: Settings, truth: Bytes, count: int, careless: bool
) -> Iterator[tuple[str, Example]]:
    """Correct a result as a user would, and note each mistake under the name of its weights."""
    result, random = segment_scene(scene, settings), np.random.default_rng(number)
    for _ in range(count):
        place = deepest_mistake(result.mask, truth)
        if place is None or iou(result.mask, truth) > GOOD_ENOUGH:
            return
        y, x, label = place
        true_side = (truth != IGNORED) & ((truth == INSIDE) == (label == FOREGROUND))
        wrong = true_side & (result.labels != label)
        scribbles = with_dab(scene.scribbles, truth, y, x, label)
        if careless:  # A short stroke somewhere in the mistake, and not a dab at its heart.
            path = _path_in(_regions_at(wrong, scribbles != scene.scribbles), random)
            drawn = draw_stroke(scene.scribbles, path, STROKE_WIDTH, label)
            scribbles = np.where(true_side, drawn, scene.scribbles)
        stroke = wrong & (scribbles != scene.scribbles)
        mistake = Mistake(scene.image, result.labels, scribbles, result.costs, label, stroke)
        window, maps = measure_cues(mistake)
        # The thin slivers along the outline join mistakes that nobody would see as one.
        meant = _regions_at(ndimage.binary_opening(wrong, iterations=3) | stroke, stroke)
        meant = ndimage.binary_dilation(meant, iterations=3, mask=wrong)
        meant, counts = (
            resize_labels(each[window], maps["Constant"].shape)
            for each in (meant, (result.labels != label) & (truth != IGNORED))
        )
        cell = truth[window].size / meant.size / np.count_nonzero(result.mask | (truth == INSIDE))
        if counts.any():
            example = _sample(number, maps, meant, counts, cell, CORRECTION_PIXELS)
            name = weights_name(result, label)
            example.importance[~example.answers] *= OVERREACH[name]
            yield name, example
        scene = scene.corrected_to(scribbles)
        result = segment_scene(scene, settings)


def _sample(
    number: int, maps: dict[str, Floats], answers: Mask, counts: Mask, cell: float, pixels: int
) -> Example:
    cells = np.random.default_rng(number).choice(np.flatnonzero(counts), pixels)
    cues = {name: values.flat[cells] for name, values in maps.items()}
    importance = np.full(len(cells), cell * counts.sum() / len(cells))
    return Example(number, cues, answers.flat[cells], importance)


def _regions_at(regions: Mask, strokes: Mask) -> Mask:
    parts, _ = ndimage.label(regions)
    return np.isin(parts, parts[strokes & regions])


def _path_in(region: Mask, random: np.random.Generator) -> list[tuple[float, float]]:
    depth = ndimage.distance_transform_edt(region)
    places = np.argwhere(depth >= depth.max() / 3)[:, ::-1]
    start = random.choice(places)
    end = random.choice(places[np.linalg.norm(places - start, axis=1) <= STROKE_LENGTH])
    return [tuple(start), tuple(end)]
