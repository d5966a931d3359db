"""The style sheet of every page, and the keys that turn pages in a presentation."""

from segmentation.figures.style import THEMED
from segmentation.ui.state.presenting import is_presenting
from segmentation.ui.widgets.components import FRONTEND, component

_component = component("theme")
_COLOURS = "".join(
    f"--{name}: light-dark({light}, {dark});" for name, (light, dark) in THEMED.items()
)
_STYLES = f":root {{{_COLOURS}}}\n" + (FRONTEND / "pages.css").read_text("utf-8")


def apply_theme() -> None:
    _component(key="theme", data={"styles": _STYLES, "isPresenting": is_presenting()})
