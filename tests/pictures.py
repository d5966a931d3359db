"""Generated pictures for the tests."""

import io

import numpy as np
import pillow_heif
from PIL import Image

pillow_heif.register_heif_opener()  # To write HEIC files; the package reads them without it.


def disc_scene(height=60, width=80, noise=0.04, seed=0):
    """An orange disc on blue as uint8, scribbles for it, and the true mask."""
    y, x = np.ogrid[:height, :width]
    truth = (y - height / 2) ** 2 + (x - width / 2) ** 2 < (0.3 * min(height, width)) ** 2
    image = np.where(truth[..., None], np.float32([0.85, 0.55, 0.2]), np.float32([0.2, 0.35, 0.6]))
    image += noise * np.random.default_rng(seed).standard_normal(image.shape, np.float32)
    scribbles = np.zeros((height, width), np.uint8)
    scribbles[height // 2 - 1 : height // 2 + 2, 7 * width // 16 : 9 * width // 16] = 1
    scribbles[height // 20 : height // 20 + 3, width // 10 : -width // 10] = 2
    return (255 * image.clip(0, 1)).astype(np.uint8), scribbles, truth


def random_scene(rng, height, width):
    """Noise, grey or in colour, with a few random pixels of each class scribbled."""
    image = rng.random((height, width, 3) if rng.random() < 0.5 else (height, width))
    scribbles = np.zeros(height * width, np.uint8)
    each = max(1, scribbles.size // 5)
    scribbles[: 2 * each] = np.repeat([1, 2], each)
    return image, rng.permutation(scribbles).reshape(height, width)


def file_of(picture, file_format="PNG", **options):
    buffer = io.BytesIO()
    picture = Image.fromarray(picture) if isinstance(picture, np.ndarray) else picture
    picture.save(buffer, file_format, **options)
    buffer.seek(0)
    return buffer


def damaged_copies(content, count, seed=0):
    """Truncated copies of a file, and copies with a few bytes changed."""
    rng = np.random.default_rng(seed)
    for _ in range(count):
        damaged = np.frombuffer(content, np.uint8).copy()
        if rng.random() < 0.2:
            damaged = damaged[: rng.integers(len(damaged))]
        else:
            places = rng.integers(len(damaged), size=rng.integers(1, 4))
            damaged[places] = rng.integers(256, size=len(places))
        yield io.BytesIO(damaged.tobytes())


def blobs_scene():
    """Three like discs on blue, with strokes for only the first, and each disc's number."""
    y, x = np.ogrid[:120, :140]
    blobs = np.zeros((120, 140), np.uint8)
    for number, (row, column, radius) in enumerate([(60, 40, 22), (30, 100, 15), (90, 100, 15)], 1):
        blobs[np.hypot(y - row, x - column) < radius] = number
    image = np.where(blobs[..., None], [0.85, 0.55, 0.2], [0.2, 0.35, 0.6])
    image += 0.04 * np.random.default_rng(0).standard_normal(image.shape)
    scribbles = np.zeros(blobs.shape, np.uint8)
    scribbles[59:62, 32:48], scribbles[6:9, 10:60], scribbles[110:113, 10:60] = 1, 2, 2
    return (255 * image.clip(0, 1)).astype(np.uint8), scribbles, blobs
