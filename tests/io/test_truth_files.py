import ast

import numpy as np
import pytest
from PIL import Image
from scipy import ndimage

from segmentation import SegmentationError, read_truth
from segmentation.imaging.truth import as_truth
from segmentation.io.labels.meanings import UnclearLabels
from segmentation.io.segment_files import encode_classes
from segmentation.workflows.samples import load_photograph
from tests.io.label_pictures import DISC, HALVES, RADIUS, RIM, covers, indexed, labels_of, tiff
from tests.pictures import disc_scene, file_of

PHOTO = disc_scene(*DISC.shape)[0]
INSTANCES = ndimage.label(np.random.default_rng(0).random(DISC.shape) < 0.1)[0]
BLACK, WHITE = (0, 0, 0), (255, 255, 255)
WITH_BAND = DISC * 255 + RIM * 128


def coloured(*colours, labels=HALVES):
    return np.uint8([BLACK, *colours])[labels]


def voc(first, second):
    return np.where(RIM, 255, np.uint8([0, first, second])[HALVES]).astype(np.uint8)


PLAIN = {
    "bits": file_of(DISC),
    **{f"0 and {n}": file_of(DISC * np.uint16(n)) for n in (1, 128, 255, 1000, 65535)},
    "floats": tiff(1.0 * DISC),
    "numbers": file_of(np.uint8([0, 38, 75])[HALVES]),
    "labelme": file_of(indexed(HALVES * 7)),
    "CVAT": file_of(coloured((250, 50, 83), (51, 221, 255))),
    "white and a colour": file_of(coloured(WHITE, (0, 0, 60)), "GIF"),
    "numbers in one channel": file_of(coloured((1, 0, 0), (7, 0, 0))),
    "VOC's grey class": file_of(indexed(np.uint8([0, 7, 1])[HALVES]).convert("RGB")),
    "white first in the palette": file_of(indexed(~DISC, [WHITE, BLACK])),
    "ImageJ's glasbey": file_of(indexed(HALVES, [WHITE, *np.arange(765).reshape(-1, 3) % 251])),
    "cut-out": file_of(np.dstack([PHOTO, DISC * np.uint8(255)])),
    "pale overlay": file_of(np.dstack([coloured((255, 0, 0), BLACK), DISC * np.uint8(90)])),
    "black on clear": file_of(np.dstack([0 * PHOTO, DISC * np.uint8(255)])),
    "clear palette": file_of(indexed(HALVES), transparency=0),
}
BANDED = {
    "trimap": file_of(np.uint8(WITH_BAND)),
    "indexed trimap": file_of(Image.fromarray(np.uint8(WITH_BAND)).convert("RGB").quantize(3)),
    "16-bit trimap": file_of(np.uint16(WITH_BAND * 257)),
    "float trimap": tiff(DISC + RIM / 2),
    "0, 1, 255": file_of(voc(1, 1)),
    "VOC numbers": file_of(voc(20, 3)),
    "VOC": file_of(indexed(voc(7, 15))),
    "VOC as RGB": file_of(indexed(voc(7, 15)).convert("RGB")),
    "white void": file_of(indexed(voc(1, 2), [BLACK, *[(n, 9, 9) for n in range(254)], WHITE])),
    "colour and grey": file_of(coloured((255, 0, 0), (128, 128, 128), labels=DISC + 2 * RIM)),
}


@pytest.mark.parametrize("name", [*PLAIN, *BANDED])
def test_documented_conventions(name):
    expected = DISC * 255 if name in PLAIN else WITH_BAND
    np.testing.assert_array_equal(read_truth((PLAIN | BANDED)[name]), expected)


def test_hundreds_of_tiny_numbered_objects():
    assert INSTANCES.max() > 255
    np.testing.assert_array_equal(read_truth(tiff(INSTANCES)), 255 * (INSTANCES > 0))


@pytest.mark.parametrize(
    "colours", [[WHITE] * 2, [(128, 0, 0)] * 2, [(50, 110, 30), (250, 50, 80)]]
)
@pytest.mark.parametrize("blur", [0, 0.7, 2])
@pytest.mark.parametrize("form", ["PNG", "JPEG", "WEBP", "GIF"])
def test_soft_edges_and_noise_are_cut_in_the_middle(colours, blur, form):
    soft = ndimage.gaussian_filter(coloured(*colours), (blur, blur, 0))
    is_wrong = read_truth(file_of(soft, form)) != DISC * 255
    assert not is_wrong[abs(RADIUS - 35) > 1].any()


def test_thin_lines_survive_jpeg():
    vessels = labels_of(covers(1.5)) > 0
    assert (read_truth(file_of(vessels * np.uint8(255), "JPEG")) != 255 * vessels).sum() < 10


def test_a_soft_cut_out_and_a_probability_map():
    soft = ndimage.gaussian_filter(1.0 * DISC, 2)
    for file in tiff(soft), file_of(np.dstack([PHOTO, np.uint8(255 * soft)])):
        assert (read_truth(file) != 255 * (soft > 0.5)).sum() < 20


@pytest.mark.parametrize("width", [2, 4, 10])
def test_a_band_survives_jpeg(width):
    band = ~DISC & (35 + width > RADIUS)
    trimap = np.uint8(255 * DISC + 128 * band)
    assert (read_truth(file_of(trimap, "JPEG")) != trimap).sum() < 10
    with pytest.raises(UnclearLabels):
        read_truth(file_of(np.uint8(255 * DISC + 102 * band), "JPEG"))


@pytest.mark.parametrize(
    ("file", "classes", "expected"),
    [
        (file_of(np.uint8(DISC * 255 + RIM * 102)), {255: 1, 0: 2}, WITH_BAND),
        (file_of(np.uint8(DISC * 255 + RIM * 127)), {255: 1, 127: 0}, WITH_BAND),
        (file_of(np.uint8(DISC * 254 + RIM * 128)), {254: 1, 0: 2}, WITH_BAND),
        (file_of(np.uint8(DISC * 192 + RIM * 128)), {192: 1, 0: 2}, WITH_BAND),
        (file_of(np.uint8([0, 85, 255])[HALVES]), {85: 1, 255: 1}, DISC * 255),
        (file_of(np.uint8(127 + 128 * DISC)), {255: 1}, DISC * 255),
        (tiff(np.uint8(2 - DISC)), {1: 1, 2: 2}, DISC * 255),  # ilastik
        (file_of(np.uint8([WHITE, (255, 0, 0)])[1 * DISC], "JPEG"), {(255, 0, 0): 1}, DISC * 255),
        (tiff(DISC * np.uint8(255), photometric="miniswhite"), {0: 1}, DISC * 255),  # ImageJ
        (tiff(DISC), {0: 1}, DISC * 255),  # tifffile shows True as black.
    ],
)
def test_anything_else_is_asked_about_and_read_once_named(file, classes, expected):
    with pytest.raises(UnclearLabels, match=r"It has .* pixels") as refusal:
        read_truth(file)
    assert (read_truth(file, classes) != expected).sum() < 10
    advice = ast.literal_eval(str(refusal.value).partition("classes=")[2])
    assert {0, 255} <= set(np.unique(read_truth(file, advice)))


@pytest.mark.parametrize("name", ["cat", "coffee", "rocket"])
def test_a_photograph_is_no_true_mask(name):
    picture = Image.fromarray(load_photograph(name)[0]).reduce(2)
    for form in (
        picture,
        picture.convert("L"),
        picture.quantize(),
        picture.point(lambda v: 2 * v - 200),
    ):
        with pytest.raises(SegmentationError):
            read_truth(form)


@pytest.mark.parametrize("name", ["cat", "coffee", "rocket"])
@pytest.mark.parametrize("colours", [16, 64])
def test_nor_is_a_dark_photograph_of_few_colours(name, colours):
    picture = Image.fromarray(load_photograph(name)[0]).reduce(3).point(lambda v: 2 * v - 200)
    with pytest.raises(SegmentationError):
        read_truth(picture.quantize(colours))


def test_nor_is_a_shaded_moon_on_black():
    craters = ndimage.gaussian_filter(np.random.default_rng(0).normal(size=DISC.shape), 4)
    moon = DISC * (110 + 13 * craters / craters.std())
    with pytest.raises(SegmentationError):
        read_truth(file_of(np.uint8(moon[..., None] * (1, 0.6, 0.4))))


def test_a_palette_whose_black_is_not_index_0_is_read_by_its_colours():
    spare = np.arange(60).reshape(-1, 3)
    file = indexed(np.uint8([2, 0, 1])[HALVES], [WHITE, (255, 0, 0), BLACK, *spare])
    np.testing.assert_array_equal(read_truth(file), DISC * 255)


def test_vocs_grey_class_keeps_its_number_when_it_is_alone():
    np.testing.assert_array_equal(read_truth(indexed(DISC * 7), keep_classes=True), DISC * 7)


def test_class_numbers_can_be_kept():
    labels = voc(7, 15)
    for picture in labels, indexed(labels), indexed(labels).convert("RGB"):
        np.testing.assert_array_equal(read_truth(file_of(picture), keep_classes=True), labels % 255)
    named = read_truth(PLAIN["CVAT"], {(250, 50, 83): 1, (51, 221, 255): 2, 0: 3}, True)
    np.testing.assert_array_equal(named, np.where(DISC, HALVES, 3))
    for name in "CVAT", "bits":
        with pytest.raises(UnclearLabels, match="class numbers"):
            read_truth(PLAIN[name], keep_classes=True)


@pytest.mark.parametrize("count", [2, 3, 5, 8])
def test_downloaded_classes_read_back(count):
    labels = np.random.default_rng(0).integers(1, count + 1, (20, 30), np.uint8)
    np.testing.assert_array_equal(read_truth(encode_classes(labels), keep_classes=True), labels)


def test_classes_that_leave_no_background_are_a_mistake():
    with pytest.raises(SegmentationError, match="no background"):
        read_truth(PLAIN["bits"], {255: 1, 0: 0})


def test_an_array_of_labels_means_what_its_file_does():
    np.testing.assert_array_equal(as_truth(voc(2, 15)), WITH_BAND)
