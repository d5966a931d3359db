"""Small tables, as Markdown: `st.table` would load pandas and Arrow for a handful of numbers."""

from collections.abc import Iterable, Sequence

import streamlit as st

from segmentation.arrays import Bytes
from segmentation.imaging.images import to_bytes
from segmentation.models.mixture import Mixture
from segmentation.ui.widgets.text import with_minus


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    lines = (header, ["---"] * len(header), *rows)
    st.markdown("\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines))


def swatch(colour: Bytes) -> str:
    code = "#" + (colour.tobytes() * 3)[:3].hex()
    return f':color[■■]{{foreground="{code}" background="{code}"}}'


def mixture_table(mixture: Mixture) -> None:
    def numbers(values: Iterable[float], digits: int) -> str:
        return with_minus(" ".join(f"{value:.{digits}f}" for value in values))

    table(
        ("Colour", "φ", "μ", "Σ × 1000, row by row"),
        [
            (
                swatch(to_bytes(mean)),
                f"{weight:.3f}",
                numbers(mean, 2),
                "; ".join(numbers(row, 1) for row in 1000 * covariance),
            )
            for weight, mean, covariance in zip(
                mixture.weights, mixture.means, mixture.covariances, strict=True
            )
        ],
    )
