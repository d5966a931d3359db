"""Both starters run as they are, and earn full marks once they are filled in."""

import inspect
import os
import re
import shutil
import subprocess
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from segmentation.cli import main
from segmentation.homework import check_file
from segmentation.homework.exercises import EXERCISES
from tests.homework import right

ROOT = Path(__file__).parents[2]
AGAINST_THE_APP = """
from segmentation import GraphCut, segment
ours, theirs = segment(pixels, strokes, GraphCut()).mask, masks["Graph cut"]
assert len(masks) == 4 and (ours & theirs).sum() / (ours | theirs).sum() > 0.9
"""


@pytest.fixture
def starter(tmp_path):
    assert main(["homework", str(tmp_path / "starter")]) == 0
    return tmp_path / "starter"


def run_notebook(notebook, folder):
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    environment.pop("MPLBACKEND", None)  # Importing Streamlit sets it, which hides figures.
    NotebookClient(notebook, resources={"metadata": {"path": folder}}).execute(env=environment)
    return check_file(folder / "answers.npz")


def test_the_unfilled_notebook_says_what_is_not_done(starter):
    notebook = nbformat.read(starter / "homework.ipynb", 4)
    assert {each.message for each in run_notebook(notebook, starter).values()} == {"Not done yet."}
    assert "Histograms: first finish histogram_pdf" in notebook.cells[-1].outputs[0].text


def test_the_filled_notebook_earns_full_marks_and_segments_a_photograph(starter):
    pytest.importorskip("maxflow")
    notebook = nbformat.read(starter / "homework.ipynb", 4)
    for cell in notebook.cells:
        if stub := re.match(r"def (\w+).*\n.*NotImplementedError.*", cell.source):
            code = inspect.getsource(getattr(right, stub[1]))
            cell.source = "import math\n" + code + cell.source[stub.end() :]
    notebook.cells.append(nbformat.v4.new_code_cell(AGAINST_THE_APP))
    assert run_notebook(notebook, starter).score == 10
    assert "image/png" in notebook.cells[-2].outputs[-1].data


def test_writing_the_starter_again_keeps_a_students_work(starter):
    (starter / "homework.ipynb").write_text("mine")
    (starter / "matlab/cut.m").unlink()
    assert main(["homework", str(starter)]) == 0
    assert (starter / "homework.ipynb").read_text() == "mine" and (
        starter / "matlab/cut.m"
    ).exists()


def run_octave(folder, bodies):
    if not shutil.which("octave-cli"):
        give_up = pytest.fail if "SEGMENTATION_REQUIRE_ALL" in os.environ else pytest.skip
        give_up("Octave is not installed")
    for name, body in bodies.items():
        stub = (folder / f"{name}.m").read_text("utf-8")
        start = stub.index("  error('homework:notDone'")
        (folder / f"{name}.m").write_text(f"{stub[:start]}{body}end\n", "utf-8")
    subprocess.run(["octave-cli", "--norc", "--eval", "write_answers"], cwd=folder, check=True)
    return check_file(folder / "answers.mat")


def right_bodies():
    sections = (Path(__file__).parent / "right.m").read_text().split("%% ")[1:]
    return dict(section.split("\n", 1) for section in sections)


def test_the_unfilled_octave_files_say_what_is_not_done(starter):
    report = run_octave(starter / "matlab", {})
    assert {result.message for result in report.values()} == {"Not done yet."}


def test_the_filled_octave_files_earn_full_marks(starter):
    report = run_octave(starter / "matlab", right_bodies())
    assert [result.message for result in report.values()] == ["Correct."] * len(EXERCISES)


def test_mistakes_in_octave_are_explained(starter):
    bodies = right_bodies()
    bodies["neighbour_pairs"] = bodies["neighbour_pairs"].replace(
        "width, height)'", "height, width)"
    )
    bodies["unary_costs"] = '  error("a \\"quoted\\" \\\\ wörd");\n'
    report = run_octave(starter / "matlab", bodies)
    assert report["neighbour_pairs"].mistake == "column-major" and report.score == 8
    assert "quoted" in report["unary_costs"].message and "line" in report["unary_costs"].message
