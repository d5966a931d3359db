import pytest

from segmentation import SegmentationError
from segmentation.lessons.courses import read_lesson
from segmentation.lessons.lesson_files import Answer, Link, parse_lesson

LESSON = """\
# Llamas

Welcome.

## First $x$
Some words,
then [a llama](/graph_cut?sample=llama&k=2) and [a book](https://example.org).
<details><summary><b>Why?</b></summary>
Because.
</details>
After.
## Second
<!-- A note
## to myself, [old](/gone) -->
```
## Code, [not a link](/x) <details>
```
<details>
[In the answer](/y)
</details>

![A figure](figure.png)

[Open](steps/my project.zip)

### A subheading

## Third

Write `<details>` for an answer.
<details><summary>Unclosed</summary> A secret.
"""


def test_steps_have_their_text_links_and_answers():
    lesson = parse_lesson(LESSON)
    first, second, third = lesson.steps
    assert (lesson.title, lesson.introduction, first.title) == ("Llamas", "Welcome.", "First $x$")
    assert first.link == Link("/graph_cut?sample=llama&k=2", 7)
    assert first.parts == (
        "Some words,\nthen a llama and [a book](https://example.org).",
        Answer("Why?", "Because."),
        "After.",
    )
    assert second.link == Link("steps/my project.zip", 24)
    assert "## Code" in second.parts[0] and "myself" not in second.parts[0]
    assert second.parts[1] == Answer("Answer", "[In the answer](/y)")
    assert "Open" not in second.parts[2] and "### A subheading" in second.parts[2]
    assert third.link is None
    assert third.parts == ("Write `<details>` for an answer.", Answer("Unclosed", "A secret."))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_lesson_reads_the_same_however_it_was_saved(encoding, tmp_path):
    text = "## Une première étape\n\n[Voilà](/histograms)\n\nLe café est à côté de la fenêtre.\n"
    (tmp_path / "lesson.md").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert read_lesson(tmp_path / "lesson.md") == parse_lesson(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("# Title", "no steps"), ("x" * 2**20, "limit"), ("## A\nCafé.", "line 2.*UTF-8")],
    ids=range(3),
)
def test_a_lesson_that_cannot_be_shown_says_why(text, cause, tmp_path):
    (tmp_path / "lesson.md").write_text(text, "cp1252")
    with pytest.raises(SegmentationError, match=cause):
        read_lesson(tmp_path / "lesson.md")
