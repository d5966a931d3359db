import io
import json
import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageCms

from segmentation import SegmentationError, read_image, read_truth
from segmentation.imaging.images import as_image
from tests.pictures import damaged_copies, disc_scene, file_of

PIXELS = disc_scene(noise=0)[0]


@pytest.mark.parametrize(
    "kind", ["JPEG", "PNG", "WEBP", "HEIF", "AVIF", "TIFF", "BMP", "GIF", "PPM"]
)
def test_every_format_reads(kind):
    assert abs(read_image(file_of(PIXELS, kind)) - PIXELS / 255).mean() < 0.02


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "TIFF", "WEBP"])
def test_a_phone_photo_comes_upright(kind):
    upright = PIXELS.copy()
    upright[:16, :16] = 255
    exif = Image.Exif()
    exif[0x0112] = 6
    image = read_image(file_of(np.rot90(upright), kind, exif=exif))
    assert abs(image - upright / 255).mean() < 0.02


def test_transparency_is_over_white_in_files_and_arrays():
    rgba = np.array([[[255, 0, 0, 255], [255, 0, 0, 102], [0, 0, 0, 0]]], np.uint8)
    expected = [[[1, 0, 0], [1, 0.6, 0.6], [1, 1, 1]]]
    np.testing.assert_allclose(read_image(file_of(rgba)), expected)
    np.testing.assert_allclose(as_image(rgba), expected)


def test_a_colour_profile_is_applied():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"----").replace(b"bXYZ", b"rXYZ").replace(b"----", b"bXYZ")
    image = read_image(file_of(PIXELS, icc_profile=swapped))
    np.testing.assert_allclose(image, PIXELS[..., ::-1] / 255, atol=0.01)


def test_cmyk_reads_as_rgb():
    image = read_image(file_of(Image.fromarray(PIXELS).convert("CMYK"), "TIFF"))
    np.testing.assert_allclose(image, PIXELS / 255)


@pytest.mark.parametrize("dtype", [np.uint16, np.int32, np.float32])
def test_deep_grey_is_stretched_to_its_own_range(dtype):
    image = read_image(file_of(np.array([[300, 400, 700]], dtype), "TIFF"))
    np.testing.assert_allclose(image, [[0, 0.25, 1]])


def test_grey_stored_as_rgb_is_grey():
    assert read_image(file_of(np.dstack([PIXELS[..., 0]] * 3))).shape == PIXELS.shape[:2]


def png_claiming(width, height):
    content = file_of(PIXELS).getvalue()
    header = b"IHDR" + struct.pack(">II", width, height) + content[24:29]
    return io.BytesIO(content[:12] + header + struct.pack(">I", zlib.crc32(header)) + content[33:])


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (io.BytesIO(b"some notes"), "not a JPEG"),
        (io.BytesIO(), "not a JPEG"),
        (io.BytesIO(file_of(disc_scene()[0], "JPEG").getvalue()[:-400]), "incomplete"),
        (file_of(np.array([[0, np.nan]], np.float32), "TIFF"), "NaN"),
        (png_claiming(10_001, 10_000), "100 megapixels"),
        (png_claiming(60_000, 60_000), "100 megapixels"),
        ("no-such-file.png", "No such file"),
    ],
)
@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
def test_a_bad_file_names_its_fault(source, message):
    with pytest.raises(SegmentationError, match=message):
        read_image(source)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "GIF", "WEBP"])
def test_damage_gives_a_picture_or_a_message(kind):
    refused = 0
    for file in damaged_copies(file_of(PIXELS[:20, :30], kind).getvalue(), 60):
        try:
            image = read_image(file)
            assert 0 <= image.min() <= image.max() <= 1
        except SegmentationError:
            refused += 1
    assert refused


@pytest.mark.parametrize(
    ("array", "message"),
    [
        (np.full((4, 4), np.nan), "NaN"),
        (np.full((4, 4), 200.0), "Divide by 255"),
        (np.zeros((3, 8, 8)), "shape"),
        (np.zeros((0, 4)), "shape"),
        ("cat.jpg", "read_image"),
    ],
)
def test_a_bad_array_names_its_fault(array, message):
    with pytest.raises(SegmentationError, match=message):
        as_image(array)


def test_true_masks_read_however_they_were_saved():
    truth = disc_scene()[2]
    forms = [
        truth,
        truth * np.uint8(1),
        truth * np.uint8(255),
        truth * np.uint16(65535),
        truth * np.uint16(1000),
        truth[..., None] * np.uint8([128, 0, 0]),
        np.dstack([PIXELS, truth * np.uint8(255)]),
    ]
    for form in forms:
        np.testing.assert_array_equal(read_truth(file_of(form)), truth * 255)
    with pytest.raises(SegmentationError, match="not black and white"):
        read_truth(file_of(disc_scene()[0]))


def test_the_public_sample_files_read_as_expected(data):
    folder = data / "image-files"
    for name, expected in json.loads((folder / "expected.json").read_text())["files"].items():
        image = read_image(folder / name)
        height, width = expected["height"], expected["width"]
        assert image.shape == (height, width) + (3,) * (not expected["grey"]), name
        rows, columns = (np.arange(1, 4) * side // 4 for side in (height, width))
        bands = np.split(np.atleast_3d(image), rows)
        grid = [[part.mean((0, 1)) for part in np.split(band, columns, 1)] for band in bands]
        assert abs(np.array(grid) - expected["grid"]).max() <= expected["tolerance"], name


def test_a_void_label_is_ignored_and_a_mask_without_black_is_refused():
    labels = np.array([[0, 1, 255, 0]], np.uint8)
    voc = Image.fromarray(np.array([[0, 15, 255, 0]], np.uint8))
    voc.putpalette([0, 0, 0] + [192, 128, 0] * 254 + [224, 224, 192])
    for picture in labels, voc:
        assert read_truth(file_of(picture)).tolist() == [[0, 255, 128, 0]]
    with pytest.raises(SegmentationError, match="not black and white"):
        read_truth(file_of(np.uint8([[[255, 0, 0], [255, 255, 255]]])))


def test_a_flat_deep_picture_keeps_its_brightness():
    assert read_image(file_of(np.full((2, 2), 65535, np.uint16))).min() == 1
