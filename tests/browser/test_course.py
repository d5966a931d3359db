"""A lecturer builds and serves a course, and a student checks their homework."""

import io
import zipfile

import numpy as np

from segmentation.io.files import encode_png
from segmentation.workflows.samples import load_photograph
from tests.browser.driver import APP, Visitor, serving
from tests.homework.test_marking import FLAWED

EXTRA_STEPS = """
## Markup

<script>window.hasRun = true</script> <img src="x" onerror="window.hasRun = true">

[The experiment](/graph_cut?sample=yak), and [a trap](javascript:window.hasRun=true).
"""


def heading(visitor):
    return visitor.page.get_by_role("heading", level=1).inner_text()


def press_key(visitor, key, times=1):
    for _ in range(times):
        visitor.page.keyboard.press(key)
    visitor.page.wait_for_timeout(200)
    visitor.settle()


def test_a_second_visitor_sees_the_masks_of_a_built_lesson(visit, browser, url, tmp_path):
    lecturer, seen = visit(), []

    def add_view():
        seen.append((lecturer.shows, lecturer.overlay))
        lecturer.press("Share")
        lecturer.press("Add this view to a lesson")
        assert lecturer.page.get_by_text(f"Your lesson has {len(seen)} step").is_visible()
        press_key(lecturer, "Escape")

    picture = encode_png(load_photograph("cat").pixels[::2, ::2])
    lecturer.upload("Upload a picture", "my cat.png", picture)
    lecturer.open(f"{url}/graph_cut")
    lecturer.draw("foreground", (0.35, 0.35), (0.4, 0.4))
    lecturer.draw("background", (0.1, 0.8), (0.9, 0.85))
    add_view()
    lecturer.slide("λ₂", 0)
    lecturer.settle()
    lecturer.draw("foreground", (0.68, 0.42), (0.72, 0.46))
    add_view()
    lecturer.open(f"{url}/histograms")
    add_view()
    assert len({overlay.tobytes() for _, overlay in seen}) == 3

    lecturer.open(f"{url}/build_a_lesson")
    for label, text in {
        "Title of step 1": "Eyes",
        "Answer to reveal, step 1": "They are green.",
    }.items():
        lecturer.page.get_by_label(label).fill(text)
        press_key(lecturer, "Tab")
    lecturer.page.get_by_label("Text and question, step 1").fill("Which colour has $x_t$?")
    zipfile.ZipFile(io.BytesIO(lecturer.download("Course"))).extractall(tmp_path / "course")
    assert lecturer.download_name == "course.zip"
    with (tmp_path / "course/lesson.md").open("a") as lesson:
        lesson.write(EXTRA_STEPS)
    lines = (tmp_path / "course/lesson.md").read_text().splitlines()

    with serving((*APP[:3], "--course", tmp_path / "course", *APP[3:])) as (served, _):
        student = Visitor(browser, f"{served}/lesson?present=1")
        assert heading(student) == "Eyes" and "Which colour has" in student.text
        assert student.page.locator(".st-key-step-text .katex").count() == 1
        assert not student.page.get_by_text("They are green.").is_visible()
        press_key(student, ".")
        student.page.get_by_text("They are green.").wait_for()
        for (shows, overlay), key in zip(seen, ["PageDown", "ArrowRight", "PageDown"], strict=True):
            assert student.shows == shows and np.array_equal(student.overlay, overlay)
            press_key(student, key)

        assert (
            f"lesson.md, line {len(lines)}: There is no sample called yak"
            in student.text.replace("\u2060", "")
        )
        student.page.get_by_text("a trap").click()
        assert "<script>" in student.text and not student.page.evaluate("window.hasRun")

        press_key(student, "PageUp", times=3)
        student.draw("background", (0.3, 0.1), (0.6, 0.1))
        drawn = student.overlay
        for key in "ArrowRight", "ArrowLeft":  # The canvas has the focus, and the clicker works.
            title = heading(student)
            press_key(student, key)
            assert heading(student) != title
        student.open(student.page.url)
        assert np.array_equal(student.overlay, drawn) and not np.array_equal(drawn, seen[0][1])
        other = Visitor(browser, f"{served}/lesson")
        assert np.array_equal(other.overlay, seen[0][1])
        student.press("Reset step")
        assert np.array_equal(student.overlay, seen[0][1])

        other.open(f"{served}/")
        assert other.page.locator(".st-key-course-gallery").get_by_text("my-cat").is_visible()
        for visitor in student, other:
            visitor.context.close()
            assert not visitor.errors


def test_the_homework_page_gives_out_the_starter_and_explains_a_slip(visit):
    student = visit("homework")
    starter = zipfile.ZipFile(io.BytesIO(student.download("Starter files")))
    assert {"homework/homework.ipynb", "homework/matlab/cut.m"} <= set(starter.namelist())
    student.upload("Upload your answers file", "answers.npz", FLAWED)
    assert "9 of 10" in student.text and "The formula has 2β." in student.text
    student.upload("Upload your answers file", "answers.npz", FLAWED[:300])
    assert "damaged" in student.text and "9 of 10" not in student.text
