"""A Python script and a Jupyter notebook that each give a page's result again."""

from string import Template

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from segmentation.io.files import zip_files
from segmentation.io.scribble_files import encode_scribbles
from segmentation.methods.registry import method_of
from segmentation.projects.project import Project
from segmentation.projects.project_files import encode_project, picture_member
from segmentation.scribbles import BACKGROUND

START = Template("""from pathlib import Path

import numpy as np
from PIL import Image

from segmentation import $names

folder = $folder
$inputs
settings = $settings
""")
SAVE_MASK = 'Image.fromarray(result.mask.astype(np.uint8) * 255).save(folder / "mask.png")'
SAVE_LABELS = 'Image.fromarray(result.labels).save(folder / "labels.png")  # The classes 1, 2, ...'
# What the notebook shows after the result: each is a paragraph and its code.
REASONS = (
    (
        "## The models and the costs\n\nThese are the figures that explain the result.",
        "from segmentation.figures.collection import all_figures\n\n"
        "for figure in all_figures(result.scene, result).values():\n    display(figure)",
    ),
    (
        "## Why this pixel?\n\nChoose a row `y` and a column `x` of the pictures above.",
        "y, x = (side // 2 for side in result.working_labels.shape)\n"
        "print(result.explain(y, x).sentence)",
    ),
    (
        "## The arrays\n\nEach stage's output is named as in the formulas.",
        "{name: np.shape(array) for name, array in result.arrays().items()}",
    ),
)


def encode_script(project: Project) -> bytes:
    """A zip of `reproduce.py`, `reproduce.ipynb` and the files that they read."""
    if "corrections" in method_of(project.settings).inputs:
        files, names = {"project.zip": encode_project(project)}, "load_project"
        inputs = "# It holds the box and the corrections, in order.\n"
        inputs += 'project = load_project(folder / "project.zip")'
        run = "result = project.segment(settings)"
    else:
        files = picture_member(project.pixels)
        read = "np.asarray(Image.open({}))" if "image.png" in files else "np.load({})"
        inputs = "image = " + read.format(f'folder / "{next(iter(files))}"')
        inputs += '\nscribbles = read_scribbles(folder / "scribbles.png")'
        files["scribbles.png"], names = (
            encode_scribbles(project.scribbles),
            "read_scribbles, segment",
        )
        run = f"result = segment(image, scribbles, settings, max_side={project.max_side})"
    parts = {"inputs": inputs, "settings": repr(project.settings)}
    parts["names"] = f"{type(project.settings).__name__}, {names}"
    save = SAVE_LABELS if project.scribbles.max() > BACKGROUND else SAVE_MASK
    script = (
        '"""Reproduces a result from Segmentation Lab. Keep it beside its input files."""\n\n'
        f"{START.substitute(parts, folder='Path(__file__).parent')}\n{run}\n{save}\n"
    )
    notebook = _notebook(
        project.settings.title, START.substitute(parts, folder="Path()"), run, save
    )
    return zip_files({"reproduce.py": script.encode(), "reproduce.ipynb": notebook, **files})


def _notebook(title: str, start: str, run: str, save: str) -> bytes:
    steps = (
        (
            f"# {title}\n\nThis notebook reproduces a page of Segmentation Lab. Keep it beside the "
            "files that came with it.",
            f"%matplotlib inline\n{start.rstrip()}",
        ),
        (
            "## The result\n\nChange the settings above and run this again to see their effect.",
            f"{run}\n{save}\nresult",
        ),
        *REASONS,
    )
    cells = [
        cell for text, code in steps for cell in (new_markdown_cell(text), new_code_cell(code))
    ]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return nbformat.writes(new_notebook(cells=cells, metadata={"kernelspec": kernel})).encode()
