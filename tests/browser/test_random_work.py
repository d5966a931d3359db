"""Random actions on every page, followed by each way of saving the work and getting it back."""

import random
from contextlib import ExitStack
from itertools import pairwise

from segmentation.ui.navigation import TITLES
from tests.browser.driver import Visitor, free_port, serving
from tests.browser.work import experiment_of, screen, shared

# A lesson's step has its own experiment, and the other three pages show none.
PAGES = [
    name for name in TITLES if name not in ("lesson", "build_a_lesson", "homework", "glossary")
]


def act_at_random(visitor, rng, may_draw):
    """Work any control that the page has, whatever it is."""
    page = visitor.page.get_by_test_id("stMain")
    pressed = ".tiles button, .diagram [data-action]:not([aria-disabled=true])"
    sliders, choices, cells = (
        page.locator(selector).filter(visible=True)
        for selector in ("[role=slider]", "[role=radio][aria-checked=false]", pressed)
    )
    points = [(rng.random(), rng.random()) for _ in range(2)]
    actions = [
        (sliders, lambda slider: slider.press(rng.choice(["PageUp", "PageDown"]))),
        (choices.filter(has_not_text="SAM").filter(has_not_text="DINO"), lambda each: each.click()),
        (cells, lambda cell: cell.press("Enter")),
        (visitor.stage, lambda _: visitor.drag(points[0], button="right")),
        *[(visitor.stage, lambda _: visitor.drag(*points))] * (2 * may_draw),
    ]
    elements, act = rng.choice([action for action in actions if action[0].count()])
    act(elements.nth(rng.randrange(elements.count())))
    visitor.settle()


def seen_by(visitor):
    return experiment_of(visitor), screen(visitor) if visitor.stage.count() else None


def send(visitor, kind):
    document = visitor.page.evaluate("sessionStorage['segmentation-document']")
    visitor.page.evaluate("e => segmentationOutbox.send(e)", {"kind": kind, "document": document})
    visitor.settle()


def test_nothing_that_is_done_on_any_page_is_lost(browser, url, visit, tmp_path):
    rng, options = random.Random(0), {"port": free_port(), "data": tmp_path}
    classmate, experiments, links = visit(), [], 0
    with ExitStack() as server:
        own_url, _ = server.enter_context(serving(**options))
        visitor = Visitor(browser, f"{own_url}/?sample=noise")
        for turn, name in enumerate(rng.sample(PAGES, len(PAGES))):
            visitor.open(f"{own_url}/{name}".removesuffix("start"))
            for _ in range(2):
                act_at_random(visitor, rng, may_draw=turn >= len(PAGES) // 2)
            seen = seen_by(visitor)
            experiments.append(seen[0])

            send(visitor, "undo")
            send(visitor, "redo")
            assert seen_by(visitor) == seen, f"undo and redo on {name}"
            link, project = shared(visitor)
            if link:
                links += 1
                classmate.open(link.replace(own_url, url))
                assert seen_by(classmate) == seen, f"the link of {name}"
            classmate.open(url)
            classmate.upload("Open a project", "work.zip", project)
            assert seen_by(classmate) == seen, f"the project of {name}"

            server.close()  # With SIGKILL.
            server.enter_context(serving(**options))
            visitor.open(visitor.page.url)
            assert seen_by(visitor) == seen, f"a killed server and a reload on {name}"
        visitor.context.close()
    assert links >= 3 and sum(a != b for a, b in pairwise(experiments)) > 6
