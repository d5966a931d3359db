"""Every "Try it" does what it says, and can be taken back."""

import pytest
from streamlit.testing.v1 import AppTest

from segmentation.ui.chapters.tries import tries_by_page
from segmentation.ui.chapters.try_it import after_undo, set_up
from segmentation.ui.state.samples import FIRST_SAMPLE
from tests.ui.actions import act
from tests.ui.test_pages import run_page

TRIES = {
    f"{page}: {attempt.key}": attempt for page, each in tries_by_page().items() for attempt in each
}
ON_SAMPLES = [attempt for attempt in TRIES.values() if attempt.sample]


@pytest.mark.parametrize("name", TRIES)
def test_its_claim_holds_and_one_undo_takes_it_back(name, workspace):
    attempt = TRIES[name]
    own = workspace.on_sample(attempt.sample or FIRST_SAMPLE)
    act(own, "foreground", (0.1, 0.1), (0.9, 0.9))
    before = own.experiment
    tried = set_up(attempt, workspace, own)
    assert attempt.claim(tried)
    if tried is own and len(own.history.done) == 1:
        return  # It asked for the values that were there already.
    tried.undo()
    for _ in range(2):  # A run can be ended halfway, and the next one must get the same answer.
        assert (after_undo(workspace, tried) or tried) is own
    assert own.experiment.marks == before.marks and len(own.history.done) == 1


@pytest.mark.parametrize("page", tries_by_page())
def test_each_is_on_its_page_and_has_a_place_for_its_banner(page):
    app = AppTest.from_function(run_page, args=(page,), default_timeout=120).run()
    for attempt in tries_by_page()[page]:
        next(each for each in app.button if each.label == f"Try it: {attempt.title}").click().run()
        assert not app.exception and not app.error, attempt.title
        assert any(f"**Try it: {attempt.title}.**" in each.value for each in app.markdown)


def test_only_trials_with_strokes_are_kept_and_none_hides_the_visitors_work(workspace):
    attempt = ON_SAMPLES[0]
    own = workspace.on_sample(attempt.sample)
    act(own, "background", (0.2, 0.2))
    drawn_on = current = set_up(attempt, workspace, own)
    act(drawn_on, "foreground", (0.5, 0.5))
    for _ in range(5):
        previous, current = current, set_up(attempt, workspace, current)
    kept = {summary.id for summary in workspace.summaries()}
    assert kept == {own.id, drawn_on.id, previous.id, current.id}
    assert workspace.on_sample(attempt.sample) is own
