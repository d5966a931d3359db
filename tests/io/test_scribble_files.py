import ast
import io
import pickle
from contextlib import suppress
from itertools import product

import numpy as np
import pytest
from PIL import Image, ImageFilter
from scipy import ndimage

from segmentation import SegmentationError, read_scribbles
from segmentation.io.labels.meanings import UnclearLabels
from segmentation.io.scribble_files import encode_scribbles
from segmentation.scribbles import draw_stroke
from segmentation.workflows.samples import load_photograph
from tests.io.label_pictures import (
    DISC,
    PATHS,
    RED_AND_BLUE,
    RIM,
    SEEDS,
    covers,
    indexed,
    labels_of,
    paint,
    tiff,
)
from tests.pictures import damaged_copies, file_of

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


def test_damage_gives_scribbles_or_a_message():
    refused = 0
    for kind in "PNG", "GIF", "BMP":
        for file in damaged_copies(file_of(painted("white")[::4, ::4], kind).getvalue(), 100):
            try:
                assert read_scribbles(file).max() <= 8
            except SegmentationError:
                refused += 1
    assert refused


def test_a_pale_stroke_counts_among_strong_ones():
    layer = np.vstack([painted("clear"), painted("clear", opacity=0.25)])
    np.testing.assert_array_equal(read_scribbles(file_of(layer)), np.vstack([LABELS, LABELS]))


GREEN_AND_RED = (0, 255, 0), (255, 0, 0)
EIGHT = (np.arange(SEEDS.size).reshape(SEEDS.shape) // 7 % 8 + 1).astype(np.uint8) * (SEEDS > 0)
CAT = np.array(Image.fromarray(load_photograph("cat")[0]).resize(SEEDS.shape[::-1]))


def assert_close(found, expected, share):
    """Only pixels at the strokes' edges may differ, and only this share of the strokes' area."""
    for label in range(1, 9):
        assert not (found == label)[~ndimage.maximum_filter(expected == label, 5)].any()
    assert (found != expected).sum() <= share * (expected > 0).sum()


@pytest.mark.parametrize("labels", [SEEDS, EIGHT, SEEDS * 2 + (SEEDS > 0), 0 * SEEDS, SEEDS % 2])
@pytest.mark.parametrize(
    "save",
    [
        file_of,
        encode_scribbles,
        lambda labels: file_of(labels, "WEBP", lossless=True),
        lambda labels: tiff(labels.astype(np.int64)),  # napari
        lambda labels: tiff(labels[..., None].astype(np.uint32), compression="zlib"),  # ilastik
        lambda labels: tiff(labels.astype(np.float32), imagej=True),
        lambda labels: tiff(labels, photometric="miniswhite"),  # ImageJ's inverting table
        lambda labels: file_of(np.dstack([labels] * 3)),
        lambda labels: file_of(indexed(labels)),  # labelme
    ],
)
def test_class_numbers(labels, save):
    np.testing.assert_array_equal(read_scribbles(save(labels)), labels)


@pytest.mark.parametrize("ground", [0, 255])
@pytest.mark.parametrize("width", [2, 4, 12])
@pytest.mark.parametrize("quality", [None, 95, 60])
def test_thin_and_wide_antialiased_strokes(ground, width, quality):
    pixels = paint(ground, covers(width), BRUSHES["paint"])
    file = file_of(pixels, "JPEG", quality=quality) if quality else file_of(pixels)
    for copy in file, file_of(Image.open(file)):  # A JPEG saved again as a PNG keeps its noise.
        assert_close(read_scribbles(copy), labels_of(covers(width)), 1.2 / width)


@pytest.mark.parametrize("brushes", BRUSHES)
@pytest.mark.parametrize("ground", [0, 255])
@pytest.mark.parametrize(("form", "quality"), [("JPEG", 95), ("JPEG", 75), ("WEBP", 80)])
def test_a_lossy_hairline_is_refused_or_keeps_its_class(brushes, ground, form, quality):
    layers = covers(1, is_soft=False)
    file = file_of(paint(ground, layers, BRUSHES[brushes]), form, quality=quality)
    with suppress(SegmentationError):
        assert_close(read_scribbles(file), labels_of(layers), 1)


def test_jpeg_widens_a_hairline_by_less_than_half():
    layers = covers(1, is_soft=False)
    found = read_scribbles(file_of(paint(0, layers), "JPEG", quality=95))
    assert_close(found, labels_of(layers), 0.5)


@pytest.mark.parametrize("ground", [0, 255])
def test_a_thin_stroke_along_a_wide_one_is_not_taken_for_its_edge(ground):
    layers = covers(6, paths=[[(10, 40), (150, 50)]]) + covers(2, paths=[[(20, 49), (140, 57)]])
    assert_close(read_scribbles(file_of(paint(ground, layers))), labels_of(layers), 0.05)


def test_a_layer_blurred_without_regard_to_its_transparency():
    layer = Image.fromarray(paint(None, covers(7, False))).filter(ImageFilter.GaussianBlur(1.5))
    assert_close(read_scribbles(layer), labels_of(covers(7)), 0.3)


UNCLEAR = {
    "trimap": (np.uint8([128, 255, 0])[SEEDS], {255: 1, 0: 2}),
    "stretched": (SEEDS * np.uint8(127), {127: 1, 254: 2}),
    "green and red": (paint(0, covers(5, False), GREEN_AND_RED), {(0, 255, 0): 1, (255, 0, 0): 2}),
    "on white": (paint(255, covers(5), GREEN_AND_RED), {(0, 255, 0): 1, (255, 0, 0): 2}),
    "on grey": (paint(128, covers(5)), {(255, 0, 0): 1, (0, 0, 255): 2}),
    "white and black": (paint(None, covers(5), [(255,) * 3, (0,) * 3]), {255: 1, (0, 0, 0): 2}),
}


@pytest.mark.parametrize("name", UNCLEAR)
@pytest.mark.parametrize("form", ["PNG", "TIFF", "indexed", "WEBP"])
def test_other_conventions_are_asked_about_and_read_once_named(name, form):
    pixels, classes = UNCLEAR[name]
    picture = Image.fromarray(pixels).convert("RGBA" if pixels.shape[2:] == (4,) else "RGB")
    file = file_of(picture.quantize(64)) if form == "indexed" else file_of(picture, form)
    with pytest.raises(UnclearLabels, match=r"It has .* pixels") as refusal:
        read_scribbles(file)
    assert_close(read_scribbles(file, classes), SEEDS, 0.1)
    advice = ast.literal_eval(str(refusal.value).partition("classes=")[2])
    assert set(np.unique(read_scribbles(file, advice))) == {0, 1, 2}
    assert str(pickle.loads(pickle.dumps(refusal.value))) == str(refusal.value)


@pytest.mark.parametrize("third", [(0, 200, 0), (255, 165, 0), (163, 73, 164), (0, 0, 0)])
@pytest.mark.parametrize("form", ["PNG", "GIF", "JPEG"])
def test_a_third_colour_is_never_passed_over(third, form):
    layers = covers(4, paths=[*PATHS, [(10, 100), (30, 110)]])
    file = file_of(paint(255, layers, [*RED_AND_BLUE, third]), form)
    with pytest.raises(UnclearLabels):
        read_scribbles(file)
    classes = {(255, 0, 0): 1, (0, 0, 255): 2, third: 3}
    assert_close(read_scribbles(file, classes), labels_of(layers), 0.15)


def test_a_full_trimap_is_not_read_by_its_indices():
    trimap = indexed(RIM + 2 * DISC, [(0,) * 3, (128,) * 3, (255,) * 3])
    with pytest.raises(UnclearLabels):
        read_scribbles(trimap)
    expected = np.select([DISC, RIM], [1, 0], 2)
    np.testing.assert_array_equal(read_scribbles(trimap, {255: 1, 0: 2}), expected)


def test_a_palette_in_the_order_of_its_counts_is_asked_about():
    swapped = np.uint8([0, 2, 1])[SEEDS]
    picture = Image.fromarray(swapped)
    picture.putpalette([0, 0, 0, 255, 0, 0, 0, 255, 0])
    with pytest.raises(UnclearLabels):
        read_scribbles(file_of(picture))
    np.testing.assert_array_equal(read_scribbles(file_of(picture), {1: 1, 2: 2}), swapped)


def test_numbers_name_the_indices_of_a_coloured_palette():
    labelme = indexed(np.uint8([0, 15, 12])[SEEDS])
    np.testing.assert_array_equal(read_scribbles(labelme, {15: 1, 12: 2}), SEEDS)


def test_opencvs_masks_are_asked_about():
    in_box = np.zeros_like(SEEDS)
    in_box[20:100, 40:120] = 2
    corrected = np.where(SEEDS, SEEDS % 2, in_box + DISC)
    for mask in np.where(SEEDS, SEEDS % 2, 2 + DISC), in_box + DISC, corrected * (in_box > 0):
        with pytest.raises(UnclearLabels, match="OpenCV"):
            read_scribbles(file_of(mask.astype(np.uint8)))
        np.testing.assert_array_equal(read_scribbles(encode_scribbles(np.uint8(mask))), mask)
    sure = read_scribbles(file_of(np.uint8(np.where(SEEDS, SEEDS % 2, 2 + DISC))), {1: 1, 0: 2})
    np.testing.assert_array_equal(sure, SEEDS)


PICTURES = {
    "cat": CAT,
    "grey cat": CAT[..., 1],
    "blue on white": np.uint8([(255, 255, 255), (40, 70, 190)])[1 * DISC],
    "blue on black": np.uint8([(0, 0, 0), (0, 0, 170)])[1 * DISC],
}


@pytest.mark.parametrize(
    ("ground", "form", "width"),
    [
        *product(PICTURES, ["PNG"], [1, 5]),
        *product(["cat", "grey cat"], ["JPEG", "WEBP"], [6]),
    ],
)
def test_strokes_on_a_copy_of_the_picture(ground, form, width):
    picture = PICTURES[ground]
    layers = covers(width, is_soft=width > 1)
    file = file_of(paint(np.atleast_3d(picture), layers), form)
    found = read_scribbles(file, picture=picture / 255)
    assert_close(found, labels_of(layers), 0.02 if form == "PNG" else 0.2)
    with pytest.raises(SegmentationError):
        read_scribbles(file)
    alone = file_of(paint(255, covers(5, False)))  # Much of this is like the picture on white.
    np.testing.assert_array_equal(read_scribbles(alone, picture=picture), SEEDS)


@pytest.mark.parametrize("ground", ["blue on white", "blue on black"])
@pytest.mark.parametrize("form", ["JPEG", "WEBP"])
def test_a_noisy_copy_of_a_drawing_is_read_or_refused_but_never_misread(ground, form):
    file = file_of(paint(PICTURES[ground], covers(6)), form)
    with suppress(SegmentationError):
        assert_close(read_scribbles(file, picture=PICTURES[ground]), labels_of(covers(6)), 0.2)


def test_a_dot_on_a_jpeg_copy_is_not_dropped():
    layers = covers(4, paths=[[(80, 60), (82, 61)], PATHS[1]])
    found = read_scribbles(file_of(paint(CAT, layers), "JPEG", quality=90), picture=CAT)
    assert found[60, 81] == 1
    assert_close(found, labels_of(layers), 0.2)


def test_black_strokes_on_transparent_are_not_taken_for_the_ground():
    with pytest.raises(UnclearLabels):
        read_scribbles(file_of(paint(None, covers(5, False), [(255, 0, 0), (0, 0, 0)])))


def test_the_colour_under_transparency_means_nothing():
    file = file_of(indexed(SEEDS, [(200, 0, 0), *BRUSHES["paint"]]), transparency=0)
    np.testing.assert_array_equal(read_scribbles(file), SEEDS)


def test_a_soft_layer_whose_palette_has_lost_its_transparent_ground():
    layers = [ndimage.gaussian_filter(cover, 3) for cover in covers(12)]
    layer = Image.fromarray(paint(None, layers, BRUSHES["paint"])).quantize()
    assert_close(read_scribbles(layer), labels_of(layers), 0.25)


def test_other_colours_on_a_copy_are_asked_about():
    file = file_of(paint(CAT, covers(5), GREEN_AND_RED))
    with pytest.raises(UnclearLabels, match=r"\(0, 255, 0\)"):
        read_scribbles(file, picture=CAT)
    assert_close(read_scribbles(file, {(0, 255, 0): 1, (255, 0, 0): 2}, CAT), SEEDS, 0.02)


@pytest.mark.parametrize(
    ("file", "options", "message"),
    [
        (file_of(CAT), {}, "picture=image"),
        (file_of(CAT[::-1]), {"picture": CAT}, "unchanged copy"),
        (file_of(SEEDS, "JPEG"), {}, "as a PNG"),
        (file_of(SEEDS), {"picture": CAT[1:]}, "160 × 119"),
        (file_of(SEEDS), {"classes": {255: 1}}, "none of the values"),
        (file_of(SEEDS), {"classes": {1: 9}}, "from 0 to 8"),
        (file_of(SEEDS), {"classes": {"red": 1}}, "not a number, a colour"),
        (file_of(SEEDS), {"classes": [1, 2]}, "must be a dict"),
        (file_of(SEEDS * np.uint8(9)), {}, "9 .*pixels"),
        (tiff(SEEDS.astype(np.int8) - 1), {}, "-1 .*pixels"),
    ],
)
def test_a_refusal_names_the_cause(file, options, message):
    with pytest.raises(SegmentationError, match=message):
        read_scribbles(file, **options)
