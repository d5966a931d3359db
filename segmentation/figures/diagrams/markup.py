"""The few elements that every diagram is made of."""

import json
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from typing import Any

from numpy.typing import ArrayLike

from segmentation.figures import plots

Action = Mapping[str, Any]  # What a press does. `frontend/diagram.js` lists the kinds.
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def tag(name: str, *children: str, kind: str | None = None, **attributes: Any) -> str:
    """An element of the CSS class `kind`. Attributes are escaped, and children are markup."""
    written = "".join(
        f' {key.replace("_", "-")}="{_attribute(value)}"'
        for key, value in {"class": kind, **attributes}.items()
        if value is not None
    )
    return f"<{name}{written}>{''.join(children)}</{name}>"


def _attribute(value: Any) -> str:
    return f"{value:.1f}" if isinstance(value, float) else escape(str(value))


def box(kind: str, *children: str, **attributes: Any) -> str:
    return tag("div", *children, kind=kind, **attributes)


def figure(content: str, title: str = "", caption: str = "") -> str:
    heading = title and box("title", title)
    return tag("figure", heading, content, caption and tag("figcaption", caption))


def columns(*children: str, least: float = 14, kind: str = "") -> str:
    """Equal columns, which wrap when they would be narrower than `least` rem."""
    return box(f"columns {kind}", *children, style=f"--least:{least}rem;--count:{len(children)}")


def grid(header: Sequence[str], rows: Iterable[Sequence[str]], kind: str = "") -> str:
    """A table. The first cell of each row is that row's heading."""
    head = tag("tr", *(tag("th", cell) for cell in header))
    body = (tag("tr", tag("th", row[0]), *(tag("td", cell) for cell in row[1:])) for row in rows)
    return box("scrolls", tag("table", head, *body, kind=kind))


def pressable(label: str, action: Action) -> dict[str, Any]:
    """Attributes that make any element a button."""
    return {
        "role": "button",
        "tabindex": 0,
        "aria_label": label,
        "data_action": json.dumps(action, separators=(",", ":"), ensure_ascii=False),
    }


def button(label: str, action: Action, is_chosen: bool | None = None) -> str:
    state = None if is_chosen is None else str(is_chosen).lower()
    return tag("button", label, aria_pressed=state, **pressable(label, action))


def switch(key: str, options: Mapping[Any, str], chosen: Any, label: str) -> str:
    """A row of buttons, each of which sets the value called `key`."""
    buttons = (
        button(text, {"set": {key: value}}, value == chosen) for value, text in options.items()
    )
    return box("switch", *buttons, role="group", aria_label=label)


def drawing(width: float, height: float, label: str, *children: str, kind: str = "") -> str:
    """An SVG drawing. Its text is 16 units high, so it is readable down to about 3/4 size."""
    return tag(
        "svg",
        *children,
        kind=f"drawing {kind}",
        viewBox=f"0 0 {width:.0f} {height:.0f}",
        role="group",
        aria_label=label,
        style=f"--width:{width:.0f};--height:{height:.0f}",
    )


def text(place: ArrayLike, words: str, kind: str | None = None, **attributes: Any) -> str:
    x, y = map(float, place)  # type: ignore[arg-type]
    return tag("text", words, kind=kind, x=x, y=y, **attributes)


def pill(place: ArrayLike, words: str, kind: str = "", **attributes: Any) -> str:
    """A number on an edge, with a background that hides the lines behind it."""
    x, y = map(float, place)  # type: ignore[arg-type]
    width = max(26.0, 7.4 * len(words) + 10)
    back = tag("rect", x=x - width / 2, y=y - 11, width=width, height=22, rx=8)
    return tag("g", back, text(place, words), kind=f"pill {kind}", **attributes)


def number(value: float) -> str:
    """With all its decimals, up to six, so that printed sums give their printed answers."""
    return plots.number(value, ".6f").rstrip("0").rstrip(".")


def rounded(value: float, digits: int = 3) -> str:
    """To so many significant digits, with a power of ten if it is tiny or huge."""
    mantissa, _, power = f"{value:.{digits}g}".partition("e")
    scale = power and f" × 10{str(int(power)).translate(SUPERSCRIPTS)}"
    return plots.number(float(mantissa), f".{digits}g") + scale


def sum_of(terms: Sequence[float]) -> str:
    """Such as "2 + 1 = 3"."""
    total = number(sum(round(float(term), 6) for term in terms))
    return f"{' + '.join(map(number, terms))} = {total}" if len(terms) > 1 else total
