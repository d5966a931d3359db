import io
import json
import struct
import subprocess
import sys
import zlib

import imagecodecs
import numpy as np
import pillow_heif
import pytest
from PIL import Image, ImageCms, ImageOps, PngImagePlugin

from segmentation import SegmentationError, read_image
from segmentation.imaging.images import as_image
from segmentation.io.files import explaining_failures
from segmentation.io.pictures import read_picture, read_pixels
from tests.io.label_pictures import tiff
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
def test_a_bad_file_names_its_fault(source, message):
    with pytest.raises(SegmentationError, match=message):
        read_image(source)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "GIF", "WEBP", "TIFF", "BMP", "HEIF"])
@pytest.mark.filterwarnings("ignore")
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
        (np.full((4, 4), 4000.0), "Divide by 4095"),
        (np.array([[-1.0, 1.0]]), "image.min"),
        (np.zeros((3, 8, 8)), "moveaxis"),
        (np.zeros((8, 8, 2)), "one of its 2 channels"),
        (np.zeros((0, 4)), "shape"),
        ("cat.jpg", "read_image"),
    ],
)
def test_a_bad_array_names_its_fault(array, message):
    with pytest.raises(SegmentationError, match=message):
        as_image(array)


@pytest.mark.filterwarnings("ignore:.*first page")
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


def test_a_flat_deep_picture_keeps_its_brightness():
    assert read_image(file_of(np.full((2, 2), 65535, np.uint16))).min() == 1


NOISY = disc_scene()[0]


@pytest.mark.parametrize("orientation", range(10))
@pytest.mark.parametrize("kind", ["PNG", "TIFF"])
def test_every_orientation_agrees_with_pillow(orientation, kind):
    exif = Image.Exif()
    exif[0x0112] = orientation
    expected = ImageOps.exif_transpose(Image.open(file_of(NOISY, exif=exif)))
    np.testing.assert_array_equal(read_pixels(file_of(NOISY, kind, exif=exif)), expected)


@pytest.mark.filterwarnings("ignore")
def test_no_metadata_refuses_a_photograph():
    exif = Image.Exif()
    exif.update({0x0112: 1, 0x011A: 72, 0x0128: 2, 0x010F: "Maker"})
    one_digit = struct.pack("<HHHIIHHI4sI", 2, 296, 3, 1, 2, 282, 2, 2, b"7", 0)
    odd = [file.getvalue() for file in damaged_copies(exif.tobytes()[6:], 100)]
    for block in b"II*\0\x08\0\0\0" + one_digit, *odd:
        for kind in "JPEG", "PNG":
            assert read_pixels(file_of(PIXELS, kind, exif=b"Exif\0\0" + block)).size == PIXELS.size
    text = PngImagePlugin.PngInfo()
    text.add_text("workflow", "x" * 2**21, zip=True)
    file = file_of(PIXELS, pnginfo=text, icc_profile=bytes(2**21))
    np.testing.assert_array_equal(read_pixels(file), PIXELS)


@pytest.mark.parametrize("bits", [8, 10, 12, 14, 16])
@pytest.mark.parametrize(
    "read",
    [
        as_image,
        lambda deep: as_image(deep.astype(np.int32)),
        lambda deep: as_image(np.dstack([deep, np.full(deep.shape[:2], 65535, np.uint16)])),
        lambda deep: read_image(imagecodecs.png_encode(deep)),
        lambda deep: read_image(b"P6 80 60 65535 " + deep.astype(">u2").tobytes()),
        lambda deep: read_image(tiff(deep, compression="lzw", predictor=True, tile=(16, 16))),
        lambda deep: read_image(tiff(deep.astype(np.float32), photometric="rgb", bigtiff=True)),
        lambda deep: read_image(tiff(deep, photometric="minisblack", planarconfig="contig")),
        lambda deep: read_image(tiff(np.moveaxis(deep, 2, 0), photometric="rgb", byteorder=">")),
    ],
)
def test_deep_colour_keeps_its_depth(bits, read):
    deep = np.random.default_rng(0).integers(2**bits, size=PIXELS.shape).astype(np.uint16)
    np.testing.assert_array_equal(read(deep), deep / (2**bits - 1))


def test_a_ten_bit_photograph_keeps_its_depth_and_its_darkness():
    dark = np.dstack([np.tile(np.arange(400, dtype=np.uint16), (16, 1))] * 3)
    heic = io.BytesIO()
    pillow_heif.from_bytes("RGB;16", (400, 16), (dark << 6).tobytes()).save(heic, quality=-1)
    for file in heic, imagecodecs.avif_encode(dark, level=100, bitspersample=10):
        grey = np.atleast_3d(read_image(bytes(file.getvalue() if file is heic else file)))[..., 0]
        np.testing.assert_allclose(grey, dark[..., 0] / 1023, atol=0.003)
        assert len(np.unique(grey)) > 300


@pytest.mark.parametrize("dtype", ["i1", ">i2", "u2", "i4", "u4", "i8", "f2", "f4", ">f8"])
@pytest.mark.parametrize("photometric", ["minisblack", "miniswhite"])
def test_every_type_of_grey_tiff(dtype, photometric):
    ramp = np.arange(100).reshape(10, 10)
    image = read_image(tiff(ramp.astype(dtype), photometric=photometric, compression="zlib"))
    np.testing.assert_allclose(image, ramp / 99 if photometric == "minisblack" else 1 - ramp / 99)


def test_tiffs_with_palettes_few_bits_and_opacity():
    indices = np.uint8([[0, 1, 2, 3]])
    table = np.zeros((3, 256), np.uint16)
    table[0, :4] = 0, 85 * 257, 170 * 257, 65535
    assert read_pixels(tiff(indices, colormap=table))[0, :, 0].tolist() == [0, 85, 170, 255]
    assert read_pixels(tiff(indices, bitspersample=2)).tolist() == [[0, 85, 170, 255]]
    for kind, red in ("unassalpha", 255), ("assocalpha", 102):
        file = tiff(np.uint8([[[red, 0, 0, 102]]]), photometric="rgb", extrasamples=[kind])
        assert read_pixels(file).tolist() == [[[255, 153, 153]]]
    infrared = tiff(np.uint8([[[9, 0, 0, 102]]]), photometric="rgb", extrasamples=["unspecified"])
    assert read_pixels(infrared).tolist() == [[[9, 0, 0]]]


@pytest.mark.parametrize(
    ("dtype", "where", "value"),
    [
        ("u2", np.s_[5, 5], 4095),
        ("u2", np.s_[::19, ::23], 20000),
        ("u2", np.s_[:, 7], 65535),
        ("i2", np.s_[:12], -32768),
        ("f4", np.s_[:40], -9999),
        ("f4", np.s_[:12], -3.4e38),
        ("f4", np.s_[:12], np.nan),
    ],
)
def test_hot_and_no_data_pixels_do_not_set_the_range(dtype, where, value):
    grey, is_spoiled = NOISY[..., 0].astype(dtype) + 300, np.zeros(NOISY.shape[:2], bool)
    grey[where], is_spoiled[where] = value, True
    rest = grey[~is_spoiled].astype(float)
    np.testing.assert_allclose(
        read_image(tiff(grey))[~is_spoiled], (rest - rest.min()) / np.ptp(rest)
    )


def test_a_small_bright_object_sets_the_range():
    grey = NOISY[..., 0].astype(np.uint16)
    grey[5:7, 5:7] = [[30000, 40000], [35000, 20000]]
    np.testing.assert_allclose(as_image(grey), (grey - grey.min()) / np.ptp(grey))


@pytest.mark.parametrize("mode", ["1", "L", "LA", "P", "PA", "RGBA", "CMYK", "YCbCr", "HSV", "LAB"])
def test_a_pillow_picture_means_what_it_shows(mode):
    picture = Image.fromarray(NOISY).convert("P" if mode == "PA" else "RGB").convert(mode)
    shown = np.array(picture.convert("RGB")) / 255
    for read in as_image, read_image:
        assert abs(np.atleast_3d(read(picture)) - shown).max() < 0.005


@pytest.mark.parametrize("kind", ["TIFF", "GIF", "PNG", "WEBP", "HEIF"])
def test_a_file_of_several_pages_says_that_the_first_is_used(kind):
    file = file_of(PIXELS, kind, save_all=True, append_images=[Image.fromarray(~PIXELS)])
    with pytest.warns(UserWarning, match="first page"):
        assert abs(read_image(file) - PIXELS / 255).mean() < 0.02
    assert read_picture(file_of(PIXELS, kind))[1] == ()


@pytest.mark.parametrize(
    "kind", ["JPEG", "PNG", "WEBP", "HEIF", "AVIF", "TIFF", "BMP", "GIF", "PPM"]
)
@pytest.mark.parametrize("share", [0.3, 0.95])
def test_a_cut_off_file_is_refused(kind, share):
    content = file_of(NOISY, kind, tile_size=32).getvalue()
    with pytest.raises(SegmentationError, match="incomplete"):
        read_image(content[: int(share * len(content))])


@pytest.mark.parametrize(
    "source",
    [
        *(file_of(PIXELS, kind) for kind in ("JPEG2000", "TGA", "ICO", "PDF")),
        imagecodecs.jpeg8_encode(PIXELS.astype(np.uint16), bitspersample=12),
        tiff(PIXELS[..., :2], photometric="minisblack", planarconfig="contig"),
        tiff(PIXELS[..., 0].astype(np.complex64)),
        io.StringIO("text"),
        PIXELS,
    ],
    ids=range(9),
)
def test_what_is_valid_but_cannot_be_read_is_not_called_damaged(source):
    with pytest.raises(SegmentationError) as refusal:
        read_image(source)
    assert "damaged" not in str(refusal.value)


@pytest.mark.parametrize("error", [MemoryError(), OSError("out of memory when reading image file")])
def test_running_out_of_memory_is_not_damage(error):
    with pytest.raises(MemoryError), explaining_failures("picture file"):
        raise error


def test_reading_changes_nothing_in_the_process_and_95_megapixels_give_no_warning():
    script = """
import io, warnings, numpy, scipy.ndimage
from PIL import Image
file = io.BytesIO()
Image.new("1", (9750, 9750)).save(file, "PNG")
Image.init()
warnings.simplefilter("error")
before = Image.MAX_IMAGE_PIXELS, list(warnings.filters), dict(Image.OPEN)
from segmentation import read_scribbles, read_truth
from segmentation.io.pictures import read_pixels
assert read_pixels(file).shape == (9750, 9750)
assert before == (Image.MAX_IMAGE_PIXELS, warnings.filters, Image.OPEN)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
