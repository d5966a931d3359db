"""Peak memory and CPU time to read a 48 MP phone photograph and reduce it to the working size.

python -m benchmarks.reading    (on Linux; each file is read in a fresh process)
"""

import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import imagecodecs
import pillow_heif
from PIL import ExifTags, Image

from segmentation.imaging.resizing import reduce_image, working_shape
from segmentation.io.pictures import read_pixels
from segmentation.limits import DEFAULT_MAX_SIDE
from segmentation.locations import APP_FOLDER

SIZE = 8000, 6000
OPTIONS: dict[str, dict[str, Any]] = {
    "photo.jpg": {},
    "photo.heic": {"tile_size": 512, "enc_params": {"preset": "ultrafast"}},
}


def write(path: Path) -> None:
    """Turned by a quarter and with a colour profile, as a phone saves it."""
    pillow_heif.register_heif_opener()
    picture = Image.open(APP_FOLDER / "assets/samples/coffee.png").convert("RGB").resize(SIZE)
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    profile = imagecodecs.cms_profile("adobergb")
    picture.save(path, exif=exif.tobytes(), icc_profile=profile, **OPTIONS[path.name])


def read(path: Path) -> None:
    start = time.process_time()
    pixels = read_pixels(path)
    reduce_image(pixels, working_shape(pixels.shape, DEFAULT_MAX_SIDE))
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6
    print(f"{path.name}: {megabytes:.0f} MB at the peak, {time.process_time() - start:.1f} s")


def main() -> None:
    if len(sys.argv) == 3:
        {"write": write, "read": read}[sys.argv[1]](Path(sys.argv[2]))
        return
    with tempfile.TemporaryDirectory() as folder:
        for name in OPTIONS:
            for step in "write", "read":
                command = [sys.executable, "-m", "benchmarks.reading", step, f"{folder}/{name}"]
                subprocess.run(command, check=True)


if __name__ == "__main__":
    main()
