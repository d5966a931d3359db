"""Reading a chapter: its experiments, questions, links and presentation."""

import numpy as np

from segmentation import GraphCut, Histogram, segment
from segmentation.workflows.samples import load_photograph

# Through components too. KaTeX's indices are smaller, like any in print.
SMALLEST_TEXT = """() => {
    const inside = (root) => [...root.querySelectorAll("*")]
        .flatMap((each) => [each, ...(each.shadowRoot ? inside(each.shadowRoot) : [])]);
    return inside(document.querySelector(".stMain"))
        .filter((each) => each.checkVisibility() && !each.closest(".katex, sub, sup"))
        .filter((each) => [...each.childNodes].some((n) => n.nodeType === 3 && n.data.trim()))
        .map((each) => [parseFloat(getComputedStyle(each).fontSize), each.textContent])
        .sort((a, b) => a[0] - b[0])[0];
}"""


def is_in_view(locator):
    box = locator.bounding_box()
    return box["y"] >= 0 and box["y"] + box["height"] <= 768


def test_a_try_it_is_in_view_outlasts_a_reload_and_gives_the_strokes_back(visit):
    visitor = visit("histograms")
    visitor.draw("background", (0.5, 0.1), (0.6, 0.1))
    drawn = visitor.scribbles
    visitor.press("Try it: Only 2 bins")
    assert is_in_view(visitor.stage) and visitor.shows == repr(Histogram(2, 0))
    visitor.open(visitor.page.url)
    assert visitor.shows == repr(Histogram(2, 0)) and "Back to my work" in visitor.text
    visitor.press("Undo")
    np.testing.assert_array_equal(visitor.scribbles, drawn)
    assert visitor.shows == repr(Histogram())

    visitor.press("Try it: Only 2 bins")
    visitor.press("Try it: Too much smoothing")
    visitor.slide("Bins", 0.8)
    visitor.settle()
    visitor.press("Back to my work")
    np.testing.assert_array_equal(visitor.scribbles, drawn)
    assert is_in_view(visitor.page.get_by_role("button", name="Try it: Too much smoothing"))


def test_figures_in_the_text_follow_their_sliders(visit):
    visitor = visit("colour_mixtures")
    visitor.press("Try it: Watch k-means settle")
    first = visitor.page.get_by_text("after iteration 1").first
    assert is_in_view(first) and is_in_view(visitor.slider("k-means iterations"))
    visitor.slide("k-means iterations", 0.25)
    visitor.page.get_by_text("after iteration 2").or_(
        visitor.page.get_by_text("after iteration 3")
    ).first.wait_for()

    visitor.press("Next: 3 · Graph cut", role="link")
    visitor.press("Try it: One pixel against its neighbours")
    visitor.page.get_by_text("(0 + 1 + 1 + 2 + 0) + (0 + 0 + 0) = 4").wait_for()
    visitor.slide("Price r", 1)
    visitor.page.get_by_text("(0 + 4 + 1 + 2 + 0) + (5) = 12").wait_for()


def test_an_answer_is_hidden_and_a_link_stays_in_the_tab(visit):
    visitor = visit()
    answer = visitor.page.get_by_text("No method can try them all")
    assert not answer.is_visible()
    visitor.page.get_by_text("How many different masks").click()
    assert answer.is_visible()
    visitor.page.locator(".prose").get_by_role("link", name="Glossary").click()
    visitor.page.get_by_role("heading", name="Glossary").wait_for()
    assert len(visitor.context.pages) == 1 and visitor.page.url.endswith("/glossary")


def test_pinning_keeps_side_a_while_b_changes(visit):
    visitor = visit("compare?sample=cell&compare_view=Wipe")
    visitor.press("Pin as A")
    visitor.press("4", role="radio")
    visitor.open(visitor.page.url)
    assert "Neighbourhood = 8" in visitor.page.get_by_text("A. Graph cut").inner_text()
    assert "Neighbourhood = 4" in visitor.page.get_by_text("B. Graph cut").inner_text()
    assert visitor.shows_mask(segment(*load_photograph("cell")[:2], GraphCut(neighbourhood=4)).mask)


def test_a_presentation_has_large_text_and_no_files_on_every_page_that_it_turns_to(visit):
    visitor = visit("?present=1", size=(1920, 1080))
    for title in "Start", "Histograms", "Colour mixtures", "Graph cut":
        visitor.page.wait_for_function("title => document.title.startsWith(title)", arg=title)
        visitor.settle()
        assert visitor.page.evaluate(SMALLEST_TEXT)[0] >= 24, title
        assert visitor.page.evaluate("document.querySelector('.stMain').scrollHeight") <= 1080, (
            title
        )
        assert "Upload" not in visitor.text and "Symbols" not in visitor.text
        assert visitor.page.get_by_role("button", name="Project").count() == 0
        visitor.page.keyboard.press("PageDown")
    visitor.page.wait_for_function("document.title.startsWith('Inside')")
    visitor.settle()
    visitor.press("Stop presenting")
    assert "present=" not in visitor.page.url and "Your work" in visitor.text
