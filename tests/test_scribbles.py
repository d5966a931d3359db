import io

import numpy as np
import pytest
from PIL import Image
from scipy import ndimage

from segmentation import SegmentationError, read_scribbles
from segmentation.io.scribble_files import encode_scribbles
from segmentation.scribbles import draw_stroke, enlarge_scribbles, reduce_scribbles
from tests.pictures import damaged_copies, disc_scene, file_of

LABELS = draw_stroke(np.zeros((60, 80), np.uint8), [(10, 12), (70, 20)], 9, 1)
LABELS = draw_stroke(LABELS, [(15, 45), (60, 40)], 9, 2)
BRUSHES = {
    "pure": ((255, 0, 0), (0, 0, 255)),
    "paint": ((237, 28, 36), (63, 72, 204)),
    "phone": ((255, 59, 48), (0, 122, 255)),
    "dark": ((160, 0, 0), (0, 0, 139)),
}


def painted(ground, brushes="pure", softness=0, opacity=1.0):
    cover = opacity * ndimage.gaussian_filter(1.0 * (LABELS > 0), softness)[..., None]
    ink = np.where(np.arange(60)[:, None, None] < 30, *BRUSHES[brushes]) + np.zeros((60, 80, 3))
    if ground == "clear":
        return np.dstack([ink, 255 * cover]).round().astype(np.uint8)
    return (cover * ink + (1 - cover) * (255 if ground == "white" else 0)).round().astype(np.uint8)


def with_palette(indices, colours):
    picture = Image.fromarray(indices.astype(np.uint8))
    picture.putpalette(colours)
    return picture


@pytest.mark.parametrize(
    "file",
    [
        file_of(LABELS),
        file_of(LABELS.astype(np.uint16)),
        file_of(np.dstack([LABELS] * 3)),
        file_of(with_palette(LABELS, [0, 0, 0, 128, 0, 0, 0, 128, 0])),
        file_of(with_palette(LABELS, [0, 0, 0, 255, 255, 255, 128, 128, 128])),
        file_of(with_palette(2 - LABELS, [0, 0, 255, 255, 0, 0, 255, 255, 255])),
        file_of(with_palette(2 - LABELS, [2, 2, 2, 1, 1, 1, 0, 0, 0])),
        io.BytesIO(encode_scribbles(LABELS)),
    ],
)
def test_label_pictures(file):
    np.testing.assert_array_equal(read_scribbles(file), LABELS)


@pytest.mark.parametrize("ground", ["clear", "white", "black"])
@pytest.mark.parametrize("brushes", BRUSHES)
def test_strokes_hard_pale_and_soft(ground, brushes):
    for opacity in 1, 0.5:
        file = file_of(painted(ground, brushes, opacity=opacity))
        np.testing.assert_array_equal(read_scribbles(file), LABELS)
    soft = read_scribbles(file_of(painted(ground, brushes, softness=1.5)))
    assert (soft != LABELS).sum() < 0.06 * (LABELS > 0).sum()


@pytest.mark.parametrize("ground", ["white", "black"])
def test_strokes_saved_as_jpeg(ground):
    found = read_scribbles(file_of(painted(ground), "JPEG", quality=75))
    assert (found != LABELS).sum() < 0.08 * (LABELS > 0).sum()


def test_ambiguous_files_say_why():
    with_green = painted("white")
    with_green[55:, :6] = 0, 200, 0
    with pytest.raises(SegmentationError, match=r"RGB \(0, 200, 0\) at x = 0, y = 55"):
        read_scribbles(file_of(with_green))
    with pytest.raises(SegmentationError, match="unclear which strokes are foreground"):
        read_scribbles(file_of(LABELS * np.uint8(127)))
    on_photograph = np.where(LABELS[..., None] > 0, painted("white"), disc_scene()[0])
    with pytest.raises(SegmentationError, match="strokes alone"):
        read_scribbles(file_of(on_photograph))


def test_damage_gives_scribbles_or_a_message():
    refused = 0
    for kind in "PNG", "GIF", "BMP":
        for file in damaged_copies(file_of(painted("white")[::4, ::4], kind).getvalue(), 100):
            try:
                assert read_scribbles(file).max() <= 2
            except SegmentationError:
                refused += 1
    assert refused


def test_a_dot_is_round_and_the_eraser_rubs_it_out():
    dot = draw_stroke(np.zeros((30, 30), np.uint8), [(15, 15)], 11, 1)
    assert dot.sum() == pytest.approx(np.pi * 5.5**2, rel=0.1)
    assert not draw_stroke(dot, [(-50, 15), (90, 15)], 13, 0).any()
    assert draw_stroke(0 * dot, [(3, 4)], 0.2, 2)[4, 3] == 2


def test_a_hairline_survives_reduction():
    scribbles = np.eye(900, dtype=np.uint8)
    np.testing.assert_array_equal(reduce_scribbles(scribbles, (90, 90)), np.eye(90))


def test_reducing_undoes_enlarging():
    rng = np.random.default_rng(0)
    for _ in range(200):
        small = rng.choice(3, rng.integers(1, 25, 2), p=[0.7, 0.15, 0.15]).astype(np.uint8)
        shape = tuple(small.shape + rng.integers(0, rng.choice([3, 90]), 2))
        large = enlarge_scribbles(small, shape)
        np.testing.assert_array_equal(reduce_scribbles(large, small.shape), small)


def test_a_pale_stroke_counts_among_strong_ones():
    layer = np.vstack([painted("clear"), painted("clear", opacity=0.25)])
    np.testing.assert_array_equal(read_scribbles(file_of(layer)), np.vstack([LABELS, LABELS]))
