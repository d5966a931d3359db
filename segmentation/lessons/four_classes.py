"""A sample with four classes: the coffee photograph, under generated strokes."""

import numpy as np

from segmentation.scribbles import draw_stroke
from segmentation.workflows.samples import Sample, load_photograph

WIDTH = 9
# Each class's strokes, as points (x, y). Their order gives the red china the red brush.
STROKES = {
    "Red china": [
        [(150, 130), (105, 190), (110, 270), (180, 335), (290, 365), (390, 335), (450, 250)],
        [(450, 250), (445, 170)],
        [(200, 195), (260, 235), (330, 230), (375, 195)],
        [(200, 320), (270, 300), (305, 280)],
    ],
    "Table": [
        [(170, 25), (60, 110), (30, 220), (50, 330), (130, 375), (200, 394)],
        [(430, 25), (540, 70), (560, 200), (540, 320), (450, 360), (380, 392)],
        [(20, 50), (60, 15)],
    ],
    "Coffee": [
        [(230, 150), (250, 122), (300, 112), (345, 135), (330, 168), (275, 172), (290, 145)]
    ],
    "White china": [
        [(195, 130), (200, 75), (250, 45), (320, 45), (375, 85), (385, 135)],
        [(215, 176), (255, 197), (310, 200), (360, 180)],
    ],
}


def four_classes() -> Sample:
    pixels = load_photograph("coffee").pixels
    scribbles = np.zeros(pixels.shape[:2], np.uint8)
    for label, strokes in enumerate(STROKES.values(), start=1):
        for points in strokes:
            scribbles = draw_stroke(scribbles, points, WIDTH, label)
    return Sample(pixels, scribbles)
