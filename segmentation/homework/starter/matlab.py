"""The ten functions for MATLAB and Octave, and the checker's inputs in that language."""

import textwrap
from string import Template
from typing import Any

import numpy as np

from segmentation.homework.exercises import EXERCISES

WORDS = {
    "first": "1",
    "last_cluster": "K",
    "sigma_shape": "3 × 3 × K",
    "second_row": "width + 1",
    "solver": "source_side(capacity, source, sink), in this folder, finds a minimum cut.",
}
ROW_ORDER = "MATLAB's own order goes column by column. For row order, use\n"
HINTS = {
    "pair_costs": ROW_ORDER + "reshape(permute(image, [2 1 3]), [], 3).",
    "affinity_matrix": ROW_ORDER + "reshape(image', [], 1).",
}


def matlab_files(tasks: dict[str, dict[str, str]]) -> dict[str, str]:
    texts = {"homework_inputs.m": _inputs()}
    for name, exercise in EXERCISES.items():
        task = Template(tasks[name]["task"]).substitute(WORDS)
        comment = f"{tasks[name]['title']}\n\n{task}\n\n{HINTS.get(name, '')}".strip()
        outputs = ", ".join(exercise.outputs)
        outputs = f"[{outputs}]" if len(exercise.outputs) > 1 else outputs
        texts[f"{name}.m"] = (
            f"function {outputs} = {name}({', '.join(exercise.arguments)})\n"
            + textwrap.indent(comment, "% ", lambda _: True)
            + "\n\n  error('homework:notDone', 'Not done yet.');\nend\n"
        )
    return texts


def _inputs() -> str:
    lines = [
        "function exercises = homework_inputs()",
        "% Each function's name, its number of outputs, and its inputs. Do not change this file.",
        "  exercises = cell(0, 3);",
    ]
    for name, exercise in EXERCISES.items():
        lines.append("  cases = {};")
        for case in exercise.cases:
            arguments = ", ".join(map(_literal, exercise.arguments, case.arguments))
            lines.append(f"  cases{{end + 1}} = {{{arguments}}};")
        lines.append(f"  exercises(end + 1, :) = {{'{name}', {len(exercise.outputs)}, cases}};")
    return "\n".join([*lines, "end", ""])


def _literal(name: str, value: Any) -> str:
    """Vectors are columns, numbering starts at 1, and matrices are stacked along the last axis."""
    array = np.asarray(value) + (name in ("pairs", "clusters"))
    if array.ndim == 0:
        return str(array)
    if name == "sigma":
        array = np.moveaxis(array, 0, -1)
    numbers = " ".join(map(str, array.ravel(order="F").tolist()))
    shape = " ".join(map(str, array.shape if array.ndim > 1 else (len(array), 1)))
    return f"reshape([{numbers}], [{shape}])"
