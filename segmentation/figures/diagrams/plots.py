"""Pictures, colour scales and small plots. Their text is HTML, so it never shrinks."""

import base64
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.colors import Colormap, to_hex
from numpy.typing import ArrayLike

from segmentation.arrays import Bytes, Floats
from segmentation.figures.diagrams.markup import box, tag
from segmentation.io.files import encode_jpeg, encode_png

LOSSLESS_PIXELS = 100 * 100
SIZE = 1000  # A plot's own units, across and down.


def picture(pixels: Bytes, alt: str, *overlays: str) -> str:
    """In a frame, so that white parts do not vanish. A tiny one shows its pixels as squares."""
    height, width = pixels.shape[:2]
    is_tiny = height * width <= LOSSLESS_PIXELS
    kind, content = ("png", encode_png(pixels)) if is_tiny else ("jpeg", encode_jpeg(pixels))
    image = image_tag(kind, content, alt, "tiny" if is_tiny else None)
    return box("picture", image, *overlays, style=f"--aspect:{width / height:.4f}")


def image_tag(file_type: str, content: bytes, alt: str, kind: str | None) -> str:
    source = f"data:image/{file_type};base64,{base64.b64encode(content).decode()}"
    return tag("img", kind=kind, src=source, alt=alt, draggable="false").removesuffix("</img>")


def coloured(fractions: Floats, colours: Colormap) -> Bytes:
    """RGB for numbers from 0 to 1."""
    levels = (255 * fractions.clip(0, 1)).astype(np.uint8)
    return colours(np.arange(256), bytes=True)[:, :3].take(levels, axis=0)


def colour_scale(colours: Colormap, ticks: Mapping[float, str]) -> str:
    """A bar with labels at fractions of its length."""
    stops = ",".join(to_hex(colours(fraction)) for fraction in np.linspace(0, 1, 9))
    labels = (tag("span", label, style=f"left:{at:.1%}") for at, label in ticks.items())
    return box("scale", *labels, style=f"--colours:linear-gradient(90deg,{stops})")


@dataclass(frozen=True)
class Plot:
    across: tuple[float, float]
    up: tuple[float, float]

    @classmethod
    def around(cls, across: ArrayLike, up: ArrayLike) -> "Plot":
        """One that holds these values, with a margin."""

        def limits(values: Any, share: float) -> tuple[float, float]:
            margin = share * (np.ptp(values) or 1)
            return np.min(values) - margin, np.max(values) + margin

        return cls(limits(across, 0.04), limits(up, 0.1))

    def x(self, value: Any) -> Any:
        return SIZE * (value - self.across[0]) / (self.across[1] - self.across[0])

    def y(self, value: Any) -> Any:
        return SIZE * (self.up[1] - value) / (self.up[1] - self.up[0])

    def dots(self, across: Any, up: Any, colour: str, kind: str = "") -> str:
        """Each dot is a line of no length with round ends, which stretching does not distort."""
        places = zip(self.x(across).tolist(), self.y(up).tolist(), strict=True)
        path = "".join(f"M{x:.0f} {y:.1f}h0" for x, y in places)
        return tag("path", kind=f"dots {kind}", d=path, style=f"stroke:{colour}")

    def line(self, across: Any, up: Any, kind: str = "trace") -> str:
        places = zip(self.x(across).tolist(), self.y(up).tolist(), strict=True)
        return tag("path", kind=kind, d="M" + "L".join(f"{x:.0f} {y:.1f}" for x, y in places))

    def level(self, value: float, kind: str) -> str:
        return tag("path", kind=kind, d=f"M0 {self.y(value):.1f}H{SIZE}")

    def band(self, start: float, end: float) -> str:
        left, right = float(self.x(start)), float(self.x(end))
        return tag("rect", kind="band", x=left, width=right - left, height=SIZE)

    def draw(
        self,
        alt: str,
        *layers: str,
        x_ticks: Mapping[Any, str],
        y_ticks: Mapping[Any, str],
        x_label: str = "",
    ) -> str:
        area = tag(
            "svg",
            *layers,
            viewBox=f"0 0 {SIZE} {SIZE}",
            preserveAspectRatio="none",
            role="img",
            aria_label=alt,
        )
        labels = [
            tag("span", label, kind=kind, style=f"{side}:{place(value) / SIZE:.1%}")
            for kind, side, place, ticks in (
                ("x", "left", self.x, x_ticks),
                ("y", "top", self.y, y_ticks),
            )
            for value, label in ticks.items()
        ]
        margin = 0.5 * max(map(len, y_ticks.values()), default=0) + 0.6
        frame = box("plot", area, *labels, style=f"margin-left:{margin}rem")
        return frame + (x_label and box("axis", x_label))
