"""How each feature's time and memory grow with the picture, in Python and in the shell.

python -m benchmarks.scaling [WALLPAPER_FOLDER]
"""

import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import segmentation as lab
from benchmarks import photographs
from benchmarks.timing import peak_bytes, print_table, seconds
from segmentation.arrays import Bytes
from segmentation.io.files import encode_jpeg
from segmentation.io.scribble_files import encode_scribbles
from segmentation.methods.registry import SCRIBBLE_METHODS

MEGAPIXELS = 0.3, 3, 12
COMMANDS = "cut a.jpg a.png", "cut a.jpg a.png --method guided --max-side 640", "partition a.jpg"


def in_python(pixels: Bytes, scribbles: Bytes, folder: Path) -> dict[str, Callable[[], Any]]:
    mask, project = lab.segment(pixels, scribbles, max_side=640).mask, folder / "a.zip"
    return {
        "read_image": partial(lab.read_image, folder / "a.jpg"),
        "read_scribbles": partial(lab.read_scribbles, folder / "a.png"),
        **{
            method.__name__: partial(lab.segment, pixels, scribbles, method())
            for method in SCRIBBLE_METHODS.values()
        },
        "GraphCut, max_side=640": partial(lab.segment, pixels, scribbles, max_side=640),
        "partition": partial(lab.partition, pixels),
        "cut_out": partial(lab.cut_out, pixels, mask),
        "save_project": partial(lab.save_project, project, pixels, scribbles, lab.GraphCut()),
        "load_project": partial(lab.load_project, project),
    }


def time_and_memory(work: Callable[[], Any]) -> str:
    peak = peak_bytes(work)
    return f"{1000 * seconds(work)[0]:,.0f} ms, {peak / 2**20:,.0f} MB"


def measure(pixels: Bytes, scribbles: Bytes, folder: Path) -> dict[str, str]:
    (folder / "a.jpg").write_bytes(encode_jpeg(pixels))
    (folder / "a.png").write_bytes(encode_scribbles(scribbles))
    features = in_python(pixels, scribbles, folder)
    for work in features.values() if pixels.size < 10**6 else ():  # Import and compile.
        work()
    cells = {name: time_and_memory(work) for name, work in features.items()}
    for command in COMMANDS:
        arguments = [sys.executable, "-m", "segmentation", *command.split(), "-o", "out.png"]
        run = partial(subprocess.run, arguments, cwd=folder, check=True, capture_output=True)
        cells[f"segmentation {command}"] = f"{1000 * seconds(run)[0]:,.0f} ms"
    return cells


def main(wallpapers: Path = Path("/usr/share/backgrounds")) -> None:
    with tempfile.TemporaryDirectory() as folder:
        cases = (next(photographs.large(wallpapers, size)) for size in MEGAPIXELS)
        columns = [measure(*case, Path(folder)) for case in cases]
    print_table(
        ("Work", *(f"{size} MP" for size in MEGAPIXELS)),
        [(f"`{name}`", *(column[name] for column in columns)) for name in columns[0]],
    )


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
