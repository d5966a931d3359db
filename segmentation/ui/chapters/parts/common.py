"""What several chapters show."""

from collections.abc import Callable
from typing import Any

import numpy as np
import streamlit as st

from segmentation.arrays import Bytes
from segmentation.imaging.metrics import fragments
from segmentation.imaging.truth import INSIDE, OUTSIDE, has_classes
from segmentation.methods.results import Segmentation
from segmentation.scribbles import BACKGROUND, FOREGROUND
from segmentation.settings import Settings
from segmentation.ui.chapters.kit import previous_and_next
from segmentation.ui.panels.downloads import take_it_home
from segmentation.ui.panels.result_canvas import Live
from segmentation.ui.state.cache import shared
from segmentation.ui.state.session import document
from segmentation.ui.widgets.display import show_code
from segmentation.ui.widgets.text import plain

NO_RESULT = "*This figure appears when each class has a stroke.*"


def with_result(live: Live | None, figure: Callable[[Live], object]) -> Callable[[], object] | str:
    """A chapter's part that needs a result."""
    return (lambda: figure(live)) if live else NO_RESULT


def class_names(result: Segmentation) -> list[str]:
    """Of the classes that have a model. They are the user's text."""
    return [document().experiment.classes[label - 1] for label in result.classes]


def true_labels() -> Bytes | None:
    if (truth := document().working_truth()) is None:
        return None
    if has_classes(truth):
        return truth
    return np.select([truth == INSIDE, truth == OUTSIDE], [FOREGROUND, BACKGROUND]).astype(np.uint8)


def counted(count: int | np.integer, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 's'}"


def check_your_code(result: Segmentation, facts: str) -> str:
    """Numbers that a student's own program should reproduce."""
    height, width = result.working_labels.shape
    pixels = counted(np.count_nonzero(result.working_labels == result.classes[0]), "pixel")
    return (
        "**Check your own program.** Download the *Arrays* below. Use their `image` and "
        "`scribbles` (0 for unmarked pixels, and otherwise the class) as your input. The file also "
        "holds the results of the main steps. "
        f"With the present settings, on these {width} × {height} "
        f"pixels, {facts}, and the class *{plain(class_names(result)[0])}* gets {pixels}."
    )


@shared
def fragments_of(result: Segmentation) -> int:
    return fragments(result.working_labels)


def end_of_chapter(method: type[Settings], live: Live | None, *code: Callable[..., Any]) -> None:
    with st.container(key="narrow-end"):
        take_it_home(method, bool(live))
        show_code(*code)
    previous_and_next()
