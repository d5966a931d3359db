"""The feedback on a submission, as values, as text and as a table for Jupyter."""

import base64
import textwrap
from dataclasses import dataclass
from html import escape
from typing import Any

import numpy as np

from segmentation.homework.exercise import Exercise, Outputs


@dataclass(frozen=True, eq=False)
class Example:
    """The smallest input on which a function fails."""

    exercise: Exercise
    arguments: tuple[Any, ...]
    expected: Outputs
    got: Outputs | None  # None if the function returned no arrays.
    contrast: str

    def __str__(self) -> str:
        parts = {
            "The smallest failing input": (self.exercise.arguments, self.arguments),
            "Expected": (self.exercise.outputs, self.expected),
            "Got": (self.exercise.outputs, self.got),
        }
        lines = []
        for title, (names, values) in parts.items():
            if values is not None:
                lines += [f"{title}:", *map(_assignment, names, values)]
        return "\n".join([*lines, self.contrast]).strip()

    def picture(self) -> bytes | None:
        """A PNG of the expected answer beside the student's, where that helps."""
        from segmentation.homework.pictures import draw  # Marking a class needs no Matplotlib.

        return (
            draw(self.exercise.name, self.arguments, self.expected, self.got) if self.got else None
        )


def _assignment(name: str, value: Any) -> str:
    start, array = f"  {name} = ", np.asarray(value)
    if array.ndim == 2 and 1 in array.shape:  # A vector from MATLAB.
        array = array.ravel()
    if array.shape[1:] == (2,) and name == "pairs":
        pairs = ", ".join(f"({t:g},\N{NO-BREAK SPACE}{s:g})" for t, s in array[:60])
        return textwrap.fill(pairs, 88, initial_indent=start, subsequent_indent=" " * len(start))
    formatter: Any = {"float_kind": "{:.5g}".format}
    return start + np.array2string(
        array, 88, separator=", ", prefix=start, formatter=formatter, threshold=200
    )


@dataclass(frozen=True, eq=False, repr=False)
class Result:
    passed: bool
    finding: str
    mistakes: tuple[str, ...] = ()  # The names of the slips that were recognised.
    example: Example | None = None
    is_explained: bool = False  # The slips give exactly the student's answers.
    attempted: bool = True

    @property
    def mistake(self) -> str | None:
        """A recognised slip's name, two of them joined by " + ", or None."""
        return " + ".join(self.mistakes) or None

    @property
    def message(self) -> str:
        """The finding, and the smallest failing input unless the finding says it all."""
        needs_example = self.example and not self.is_explained
        return f"{self.finding}\n{self.example}" if needs_example else self.finding

    @property
    def verdict(self) -> str:
        return "right" if self.passed else "wrong" if self.attempted else "not done"

    def __repr__(self) -> str:
        return self.message

    def _repr_html_(self) -> str:
        html = escape(self.finding)
        if self.example:
            if png := self.example.picture():
                source = "data:image/png;base64," + base64.b64encode(png).decode()
                html += f'<br><img src="{source}" alt="The expected answer and yours" width="480">'
            html += (
                f"<details{'' if self.is_explained else ' open'}><summary>The numbers</summary>"
                f"<pre>{escape(str(self.example))}</pre></details>"
            )
        return html


SIGNS = {"right": "✓", "wrong": "✗", "not done": "–"}


class Report(dict[str, Result]):
    """A `Result` under the name of each of the ten functions."""

    @property
    def score(self) -> int:
        return sum(result.passed for result in self.values())

    @property
    def summary(self) -> str:
        return f"Right: {self.score} of {len(self)} functions."

    def __repr__(self) -> str:
        lines = [self.summary]
        for name, result in self.items():
            first, *rest = result.message.splitlines()
            lines += textwrap.wrap(
                f"{SIGNS[result.verdict]} {name}: {first}", 100, subsequent_indent="    "
            )
            lines += [f"    {line}" for line in rest]
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        cell = '<td style="text-align: left; vertical-align: top">'
        rows = "".join(
            f"<tr>{cell}<code>{name}</code></td>"
            f'{cell}<span style="white-space: nowrap">{SIGNS[result.verdict]} {result.verdict}'
            "</span></td>"
            f"{cell}{result._repr_html_()}</td></tr>"
            for name, result in self.items()
        )
        return f"<p><b>{self.summary}</b></p><table>{rows}</table>"
