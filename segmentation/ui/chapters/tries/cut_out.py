"""The experiments of Cut out."""

import numpy as np

from segmentation.imaging.metrics import iou
from segmentation.methods.grabcut.settings import GrabCut
from segmentation.methods.graph_cut.settings import GraphCut
from segmentation.methods.guided_cut.settings import GuidedCut
from segmentation.methods.segmenting import segment, segment_scene
from segmentation.projects.marks import BoxMark, Layer, StartCorrecting, Stroke, draw_on_scene
from segmentation.scribbles import BACKGROUND, FOREGROUND
from segmentation.ui.chapters.try_it import TryIt, result_of
from segmentation.ui.state.document import Document
from segmentation.workflows.samples import load_photograph

BRUSH = 0.015
NO_STROKES = Layer.of(np.zeros((400, 600), np.uint8))
ROUND_THE_SAUCER = BoxMark((70, 15, 490, 395))
INSIDE_THE_CUP, ON_THE_SAUCER = (65, 290), (300, 170)  # Row and column.


def _guided_cut_is_better(tried: Document) -> bool:
    careful = segment(*load_photograph("coffee")[:2]).mask
    guided, plain = (iou(result_of(tried, each).mask, careful) for each in (GuidedCut, GraphCut))
    return guided > max(0.97, plain + 0.1)


def _has_a_hole(tried: Document) -> bool:
    mask = result_of(tried, GrabCut).mask
    return mask[ON_THE_SAUCER] and not mask[INSIDE_THE_CUP]


def _a_stroke_fills_the_hole(tried: Document) -> bool:
    stroke = Stroke(FOREGROUND, ((0.46, 0.16), (0.5, 0.16)), BRUSH)
    scene = draw_on_scene(tried.scene, (stroke,), is_correcting=True)
    rows, columns = np.nonzero(
        segment_scene(scene, GrabCut()).mask != result_of(tried, GrabCut).mask
    )
    return len(rows) > 8000 and rows.max() < 190 and 170 < columns.min() < columns.max() < 410


LOOK_ALIKE = TryIt(
    "Three quick strokes",
    "The guided cut finds the cup and the saucer. Now open the chapter *Graph cut*. With the same "
    "strokes it makes large mistakes, because it judges by colour alone.",
    _guided_cut_is_better,
    sample="coffee",
    marks=(
        NO_STROKES,
        Stroke(FOREGROUND, ((0.25, 0.65), (0.5, 0.3), (0.7, 0.6)), BRUSH),
        Stroke(BACKGROUND, ((0.04, 0.5), (0.1, 0.1)), BRUSH),
        Stroke(BACKGROUND, ((0.93, 0.4), (0.9, 0.9)), BRUSH),
    ),
)
BOX = TryIt(
    "A box and no strokes",
    "GrabCut finds the saucer and most of the cup. It loses the inside of the cup, whose colours "
    "also occur on the table outside the box.",
    _has_a_hole,
    {"cutout_method": "grabcut"},
    sample="coffee",
    marks=(NO_STROKES, ROUND_THE_SAUCER),
)
CORRECTION = TryIt(
    "Fill a hole with one stroke",
    "Draw a short red stroke in the middle of the hole in the cup. The hole fills, and the table "
    "stays out, although it has the same colours.",
    _a_stroke_fills_the_hole,
    {"cutout_method": "grabcut"},
    sample="coffee",
    marks=(NO_STROKES, ROUND_THE_SAUCER, StartCorrecting()),
)
