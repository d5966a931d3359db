"""Loading scribbles and true masks: it says what was read, and asks when the file does not."""

import html
from collections.abc import Sequence

import numpy as np
import streamlit as st

from segmentation.arrays import Bytes
from segmentation.imaging.truth import INSIDE, OUTSIDE, has_classes
from segmentation.io.labels.swatches import TRANSPARENT, Key, Swatch
from segmentation.projects.marks import BoxMark
from segmentation.scribbles import BACKGROUND, FOREGROUND
from segmentation.stages import Picture
from segmentation.ui.panels.uploads import uploader
from segmentation.ui.state.cache import shared
from segmentation.ui.state.readings import MOST_CHOICES, Reading, read_labels, tinted
from segmentation.ui.state.session import document, workspace
from segmentation.ui.widgets.display import show_picture
from segmentation.ui.widgets.text import plain

SCRIBBLES, TRUTH = "Load scribbles", "Load a true mask"
HINTS = {
    SCRIBBLES: "Red and blue strokes, alone or painted on a copy of the picture, or the values "
    "0 to 8. For other colours or values, you will be asked what they mean.",
    TRUTH: "The object in white or in colours on black, with mid-grey for pixels to ignore. "
    "For other colours or values, you will be asked what they mean.",
}
GREY_NAMES: dict[Key, str] = {0: "Black (0)", 255: "White (255)", TRANSPARENT: "Clear"}
CHEQUERS = "repeating-conic-gradient(#bbb 0 25%, #fff 0 50%) 0 0 / 0.5em 0.5em"
PREVIEW_HEIGHT = 200


def upload_scribbles() -> None:
    reading = _upload(SCRIBBLES)
    # Only until the next stroke, because changing the meanings loads the file afresh.
    marks = [mark for mark in document().experiment.marks if not isinstance(mark, BoxMark)]
    if reading and marks[-1:] == [reading.loaded]:
        _show_reading(reading, reading.labels, f"Read from {reading.file_name}", PREVIEW_HEIGHT)
        _name_what_was_read(reading)


def upload_truth() -> None:
    reading = _upload(TRUTH)
    if (truth := document().working_truth()) is None:
        return
    is_fresh = reading and reading.loaded == document().experiment.truth
    with st.container(horizontal=True):
        caption = "The true mask: red is the foreground, and blue the background"
        if has_classes(truth):
            caption = "The true classes, each in the colour of its brush"
        show_picture(_truth_picture(document().picture, truth), caption, height=PREVIEW_HEIGHT)
        with st.container():
            if reading and is_fresh:
                _name_what_was_read(reading)
            if st.button("Remove the true mask", icon=":material/delete:"):
                document().edit(truth=None)
                st.rerun()


def _upload(label: str) -> Reading | None:
    """The last file that was loaded here for the picture on screen."""
    readings: dict[str, Reading] = st.session_state.setdefault("readings", {})

    def read(name: str, content: bytes) -> None:
        readings[label] = reading = read_labels(document(), name, content, label == TRUTH)
        if not reading.question:
            _load(reading)

    reading = readings.get(label)
    uploader(label, read, HINTS[label])
    if reading is None or reading.document_id != document().id:
        return None
    if (answer := st.session_state.pop(f"answer-{reading.id}", None)) is not None:
        reading.labels, reading.question = answer, None
        _load(reading)
        st.rerun()
    if reading.question:
        st.dialog("What does each colour mean?", width="large", on_dismiss=_stop_asking)(_ask)(
            reading
        )
    return reading


def _load(reading: Reading) -> None:
    layer = reading.layer(document())
    workspace().check_room(len(layer.png))
    if reading.is_truth:
        document().edit(truth=layer)
    else:
        named = document().experiment.with_names_up_to(max(reading.labels))
        document().edit(mark=layer, classes=named.classes)
    reading.loaded = layer


def _stop_asking() -> None:
    for reading in st.session_state.get("readings", {}).values():
        reading.question = None


def _ask(reading: Reading) -> None:
    # A dialog lies outside the element on which Streamlit sets the theme's colour scheme.
    st.html(f"<style>[role=dialog] {{ color-scheme: {st.context.theme.type} }}</style>")
    st.markdown(plain(reading.question or ""))
    stored, choices, preview = st.columns([1, 2.4, 1.4])
    with stored:
        show_picture(reading.as_stored(), plain(reading.file_name), exact=True, height=320)
    labels = []
    for position, group in enumerate(_groups(reading.swatches)):
        with choices.container(horizontal=True, vertical_alignment="center"):
            st.html(_described(group), width="stretch")
            label = st.segmented_control(
                _name(group),
                [*range(1, len(reading.meanings)), 0],
                default=reading.labels[position],
                required=True,
                format_func=lambda label: plain(reading.meanings[label]),
                key=f"swatch-{reading.id}-{position}",
                label_visibility="collapsed",
            )
        labels += [label or 0] * len(group)
    with preview:
        _show_reading(reading, labels, "What will be loaded", 320)
    missing = reading.missing_meaning(labels)
    with choices.container(horizontal=True, vertical_alignment="center"):
        if st.button("Load", type="primary", disabled=bool(missing)):
            # A dialog reruns alone, so the change is left to the page's run, which reports errors.
            st.session_state[f"answer-{reading.id}"] = labels
            st.rerun()
        st.caption(missing or "")


def _show_reading(reading: Reading, labels: list[int], caption: str, height: int) -> None:
    small = np.array(labels, np.uint8)[reading.small_places]
    shown = _tinted(document().picture, small, 0.55 if reading.is_truth else 1.0)
    show_picture(shown, plain(caption), height=height)


def _name_what_was_read(reading: Reading) -> None:
    rows = []
    for label in [*range(1, len(reading.meanings)), 0]:
        pairs = zip(reading.swatches, reading.labels, strict=True)
        if swatches := [swatch for swatch, meaning in pairs if meaning == label]:
            rows.append(f"<b>{html.escape(reading.meanings[label])}:</b> {_described(swatches)}")
    st.html("<br>".join(rows))
    for note in reading.notes:
        st.info(note)
    if st.button("Change what the colours mean", key=f"change-{reading.id}"):
        reading.question = "Choose what each colour or value of the file means."
        st.rerun()


def _groups(swatches: tuple[Swatch, ...]) -> list[Sequence[Swatch]]:
    single: list[Sequence[Swatch]] = [[swatch] for swatch in swatches[:MOST_CHOICES]]
    return single + ([swatches[MOST_CHOICES:]] if len(swatches) > MOST_CHOICES else [])


def _name(swatches: Sequence[Swatch]) -> str:
    key = swatches[0].key
    if len(swatches) > 1:
        return f"{len(swatches)} colours or values"
    if key in GREY_NAMES and (key == TRANSPARENT or swatches[0].colour[0] == key):
        return GREY_NAMES[key]
    return f"Colour {key}" if isinstance(key, tuple) else f"Value {key}"


def _described(swatches: Sequence[Swatch]) -> str:
    """As HTML: the first few swatches as squares of colour, their name and their area."""
    squares = "".join(
        '<span style="display:inline-block; width:1.2em; height:1.2em; margin-right:0.3em; '
        "vertical-align:text-bottom; border:1px solid var(--grey); border-radius:3px; "
        f'background:{CHEQUERS if each.key == TRANSPARENT else f"rgb{each.colour}"}"></span>'
        for each in swatches[:4]
    )
    return f"{squares}{_name(swatches)}, {sum(each.pixels for each in swatches):,} pixels"


@shared
def _tinted(picture: Picture, labels: Bytes, strength: float) -> Bytes:
    return tinted(picture.image, labels, strength)


def _truth_picture(picture: Picture, truth: Bytes) -> Bytes:
    labels = np.select([truth == INSIDE, truth == OUTSIDE], [FOREGROUND, BACKGROUND])
    return _tinted(picture, truth if has_classes(truth) else labels.astype(np.uint8), 0.55)
