"""The manual's examples run, its links lead somewhere, and its limits are the code's."""

import re
import shlex
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import pytest
from PIL import Image

from segmentation import segment
from segmentation.cli import main
from segmentation.io.scribble_files import encode_scribbles
from segmentation.methods.registry import PARAMETERS
from segmentation.workflows.samples import load_photograph

ROOT = Path(__file__).parents[1]
PAGES = {path.name: path for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))}
EXAMPLE = re.compile(r"^```(python|sh)\n(.*?)^```", re.MULTILINE | re.DOTALL)
RELEASED = (ROOT / "tests/released_manual.md").read_text("utf-8").split("\n## ")[1:]
# Examples that mention these need packages beyond the tests' own.
OPTIONAL = {"dinov2": "transformers", "dask": "distributed"}


def text_of(name):
    return PAGES[name].read_text("utf-8")


@pytest.fixture
def readers_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pixels, scribbles, _ = load_photograph("cat")
    for folder in "images", "scribbles", "truth":
        (tmp_path / "pictures" / folder).mkdir(parents=True)
    for name in "cat.jpg", "pictures/images/cat.jpg":
        Image.fromarray(pixels).save(name)
    for name in "cat.png", "pictures/scribbles/cat.png":
        Path(name).write_bytes(encode_scribbles(scribbles))
    Image.fromarray(segment(pixels, scribbles).mask).save("pictures/truth/cat.png")


@pytest.mark.parametrize("name", [name for name in PAGES if EXAMPLE.search(text_of(name))])
def test_the_examples_run(name, readers_folder):
    run_examples(name, text_of(name))


@pytest.mark.parametrize("page", RELEASED, ids=lambda page: page.split()[0])
def test_the_released_examples_run_unchanged(page, readers_folder):
    run_examples(page.split()[0], page)
    for module, names in re.findall(r"^from (segmentation\.\S+) import (.*)", page, re.MULTILINE):
        for imported in (getattr(import_module(module), name) for name in names.split(", ")):
            assert not callable(imported) or imported.__module__ == module  # Its real home.


def run_examples(name, text):
    namespace = {"__name__": "__main__"}
    for language, code in EXAMPLE.findall(text):
        if any(word in code and not find_spec(needed) for word, needed in OPTIONAL.items()):
            continue
        if language == "python":
            exec(compile(code, name, "exec"), namespace)
            continue
        for program, *arguments in (shlex.split(line, comments=True) for line in code.splitlines()):
            if program == "segmentation":
                assert main(arguments) == 0


def test_links_between_pages_lead_somewhere():
    for name, path in PAGES.items():
        prose = re.sub(r"^```.*?^```", "", text_of(name), flags=re.MULTILINE | re.DOTALL)
        for target in re.findall(r"\]\((?!http)([^)#]+)", prose):
            assert (path.parent / target).exists(), (name, target)


def test_the_stated_ranges_are_the_parameters():
    stated = dict(re.findall(r"\| `(\w+)` \| (.*) \|", text_of("limits.md")))
    actual = {
        key: each.allowed.partition("from ")[2] for key, each in PARAMETERS.items() if each.limits
    }
    del actual["seed"]
    assert stated == actual
