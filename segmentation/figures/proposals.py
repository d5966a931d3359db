"""One of Segment Anything 2's masks on the picture, with the points that prompted it."""

import numpy as np
from PIL import Image, ImageDraw

from segmentation.arrays import Bytes, Floats
from segmentation.figures.style import RED
from segmentation.imaging.images import to_rgb_bytes
from segmentation.imaging.resizing import working_shape
from segmentation.methods.guided_cut.cues.grids import resize_map
from segmentation.methods.guided_cut.cues.proposals import Proposal

SIDE, POINT_RADIUS = 400, 5
NIGHT, DIMMING = np.array([10, 26, 58]), 0.8


def proposal_picture(image: Floats, proposal: Proposal) -> Bytes:
    height, width = working_shape(image.shape, SIDE)
    pixels = np.array(Image.fromarray(to_rgb_bytes(image)).resize((width, height)))
    outside = resize_map(proposal.log_odds, (height, width)) <= 0
    pixels[outside] = (1 - DIMMING) * pixels[outside] + DIMMING * NIGHT
    picture = Image.fromarray(pixels)
    for x, y in proposal.points:
        ImageDraw.Draw(picture).circle((x * width, y * height), POINT_RADIUS, RED, "white", 2)
    return np.array(picture)
