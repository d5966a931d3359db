"""A course's folder, as the server reads it and as the builder writes it."""

import io
import zipfile
from pathlib import Path

import numpy as np
import pytest

from segmentation import GraphCut, SegmentationError, save_project
from segmentation.cli import main
from segmentation.io.files import encode_png
from segmentation.io.scribble_files import encode_scribbles
from segmentation.lessons.drafts import Draft
from segmentation.lessons.lesson_files import Answer
from segmentation.projects.marks import Stroke
from segmentation.ui.state import cache, course
from segmentation.ui.state.course import served_course, served_lesson, view_of
from segmentation.ui.state.drafts import add_view, draft_of
from segmentation.ui.state.samples import SAMPLES, load_sample
from segmentation.ui.state.session import open_link
from segmentation.ui.state.uploads import add_picture
from segmentation.ui.state.visitors import new_secret, workspace_of

PIXELS = np.random.default_rng(0).integers(0, 256, (20, 30, 3), np.uint8)
STROKES = np.zeros((20, 30), np.uint8)
STROKES[5, 3:20], STROKES[15, 3:20] = 1, 2
PICTURE, SCRIBBLES = encode_png(PIXELS), encode_scribbles(STROKES)


@pytest.fixture
def serve(tmp_path, monkeypatch):
    """Writes files into a folder, and starts on it as a new server would."""
    built_in = dict(SAMPLES)

    def forget():
        served_course.cache_clear()
        cache._entries.clear()
        SAMPLES.clear()
        SAMPLES.update(built_in)

    def start(files):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_bytes(content)
        monkeypatch.setenv(course.COURSE_VARIABLE, str(tmp_path))
        forget()
        return served_course()

    yield start
    forget()


@pytest.fixture
def visitor():
    return workspace_of(new_secret())._replace(has_quota=False)


def test_every_step_of_the_built_in_lesson_opens():
    steps = served_lesson().steps
    assert len(steps) == 23 and not served_course().problems
    assert not [step.title for step in steps if step.link and view_of(step.link.target).problems]
    assert all(isinstance(step.parts[-1], Answer) for step in steps[:-1])


def test_bad_files_are_reported_by_name_and_the_rest_load(serve, tmp_path, capsys):
    served = serve(
        {
            **{f"images/{name}.png": PICTURE for name in ("good", "bare", "misfit")},
            "images/text.png": b"not a picture",
            "images/short.png": PICTURE[:200],
            "scribbles/good.png": SCRIBBLES,
            "scribbles/misfit.png": encode_scribbles(STROKES[:18]),
            "scribbles/orphan.png": SCRIBBLES,
            "truth/good.png": encode_png(STROKES == 1),
        }
    )
    assert list(served.pictures) == ["bare", "good", "misfit", "short"]
    assert len(served.problems) == 2  # Nothing has been decoded yet.
    pixels, scribbles, truth = load_sample("good")
    assert (pixels == PIXELS).all() and (scribbles == STROKES).all() and truth.any()
    assert load_sample("good") is load_sample("good")
    assert not load_sample("bare").scribbles.any() and not load_sample("misfit").scribbles.any()
    with pytest.raises(SegmentationError, match=r"images/short\.png"):
        load_sample("short")
    log = capsys.readouterr().err
    for name in "scribbles/orphan", "images/text", "scribbles/misfit", "images/short":
        assert f"{name}.png: " in log
    assert str(tmp_path) not in log and len(served_lesson().steps) == 23


def test_clashing_pictures_get_stable_names(serve):
    names = "coffee.png", "cat.png", "course-cat.png", "owl.png", "owl.bmp"
    served = serve({f"images/{name}": PICTURE for name in names})
    assert {name: each.image.name for name, each in served.pictures.items()} == {
        "course-coffee": "coffee.png",
        "course-cat": "course-cat.png",
        "course-course-cat": "cat.png",
        "owl.png": "owl.png",
        "owl.bmp": "owl.bmp",
    }
    assert len(served.problems) == 4 and load_sample("coffee").pixels.shape != PIXELS.shape


def test_a_link_shows_a_lecturers_new_scribbles(serve, visitor):
    serve({"images/owl.png": PICTURE})
    assert not open_link(visitor, {"sample": "owl"})[0].scene.scribbles.any()
    serve({"scribbles/owl.png": SCRIBBLES})
    assert (open_link(visitor, {"sample": "owl"})[0].scene.scribbles == STROKES).all()


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("/graph_cut?sample=yak", "no sample called yak"),
        ("/graphcut", "neither a page"),
        ("/lesson", "neither a page"),
        ("https://example.org", "neither a page"),
        ("../outside.zip", "no project file"),
        ("/graph_cut?lamda1=3", "no setting called lamda1"),
    ],
)
def test_a_bad_link_is_reported_with_its_line(link, cause, serve, capsys):
    serve({"lesson.md": f"## Good\n[x](/)\n\n## Bad\n\n[x]({link})".encode()})
    (line,) = capsys.readouterr().err.splitlines()
    assert "lesson.md, line 6: " in line and cause in line


def test_a_step_opens_a_copied_address_or_a_project_saved_from_python(serve, tmp_path, visitor):
    save_project(tmp_path / "my step.zip", PIXELS, STROKES, GraphCut(lambda1=0.5))
    lesson = b"## A\n[x](my step.zip)\n## B\n[x](broken.zip)"
    serve({"lesson.md": lesson, "broken.zip": b"PK", "private.zip": b"PK"})
    assert not [name for name in SAMPLES if "private" in name]
    view = view_of("http://old-name:8501/lab/histograms?sample=cell&bins=8")
    assert (view.page, view.experiment.sample, view.experiment.values["bins"]) == (
        "histograms",
        "cell",
        8,
    )
    view = view_of("./my%20step.zip")
    first, second = (visitor.create(view.experiment, "step") for _ in range(2))
    assert view.page == "graph_cut" and first.settings(GraphCut).lambda1 == 0.5
    assert (first.scene.scribbles == STROKES).all() and first.picture is second.picture
    with pytest.raises(SegmentationError, match=r"broken\.zip"):
        view_of("broken.zip")


def test_a_folder_that_is_no_course_is_refused(serve, tmp_path, capsys):
    with pytest.raises(SegmentationError, match="not a course"):
        serve({"notes.txt": b""})
    assert main(["--course", str(tmp_path / "absent")]) == 1
    assert "no folder" in capsys.readouterr().err


def unpacked(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_a_built_lesson_is_a_course_with_the_same_experiments(serve, visitor):
    upload, sample = add_picture(visitor, "../My owl.jpg", PICTURE), visitor.on_sample("cell")
    upload.edit(mark=Stroke(1, [[0.1, 0.2], [0.8, 0.2]], 0.1))
    wanted = []
    for document, page, values in [
        (upload, "graph_cut", {"lambda1": 2.0}),
        (sample, "start", {"lambda2": 3.0}),
        (upload, "histograms", {"bins": 8}),
    ]:
        document.edit(values)
        add_view(visitor, document, GraphCut, page, page)
        wanted.append((page, document.experiment.values, document.scene.scribbles.tolist()))
    draft = draft_of(visitor)
    draft.swap(*draft.steps()[:2])
    draft.change(draft.steps()[0].id, text="See [this](https://example.org).", answer="Yes.")
    files = unpacked(draft.encode())
    assert sorted(files)[:3] == ["images/My-owl.png", "lesson.md", "scribbles/My-owl.png"]
    assert len(files) == 5  # And two projects.

    assert not serve(files).problems and (load_sample("My-owl").pixels == PIXELS).all()
    steps, got = served_lesson().steps, []
    for view in (view_of(step.link.target) for step in steps):
        scribbles = visitor.create(view.experiment, "step").scene.scribbles
        got.append((view.page, view.experiment.values, scribbles.tolist()))
    assert got == [wanted[1], wanted[0], wanted[2]]
    assert steps[0].parts == ("See [this](https://example.org).", Answer("Answer", "Yes."))


def test_a_step_on_a_served_courses_picture_takes_the_picture_along(serve, visitor):
    serve({"images/owl.png": PICTURE})
    add_view(visitor, visitor.on_sample("owl"), GraphCut, "graph_cut", "Owl")
    files = unpacked(draft_of(visitor).encode())
    assert "images/owl.png" in files and b"(steps/" in files["lesson.md"]


@pytest.mark.parametrize("text", ["## Another", "```"])
def test_text_that_would_break_the_steps_apart_is_refused(text, tmp_path):
    draft = Draft(tmp_path)
    draft.add("Step", "/")
    draft.change(draft.steps()[0].id, text=text)
    with pytest.raises(SegmentationError, match="Step 1"):
        draft.encode()


def test_a_draft_of_version_1_still_opens():
    draft = Draft(Path(__file__).parents[1] / "fixtures" / "lesson-1")
    lesson = unpacked(draft.encode())["lesson.md"].decode()
    assert [step.title for step in draft.steps()] == ["An address", "A project"]
    assert "(/graph_cut?sample=cell)" in lesson and "Why?" in lesson and "Because." in lesson
