"""An evaluation as text: a summary to read, and every score for a spreadsheet."""

import csv
import io
from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean, median

from segmentation.io.files import spreadsheet_text
from segmentation.settings import Settings
from segmentation.workflows.evaluation import Evaluation, Score
from segmentation.workflows.simulated_user import GOOD_IOU, HARM, harmful_share


def summary_table(evaluation: Evaluation) -> str:
    """One row for each method: its mean scores and its median time."""
    by_method = defaultdict(list)
    for score in evaluation.scores:
        by_method[method_label(score.settings)].append(score)
    width = max(map(len, ["Method", *by_method]))
    lines = [f"{'Method':{width}}  Pictures    IoU  Boundary F  Error rate  Median seconds"]
    lines += [
        f"{label:{width}}  {len(scores):8}"
        f"  {fmean(score.iou for score in scores):5.3f}"
        f"  {fmean(score.boundary_f for score in scores):10.3f}"
        f"  {fmean(score.error_rate for score in scores):10.2%}"
        f"  {median(score.seconds for score in scores):14.3f}"
        for label, scores in by_method.items()
    ]
    for label, scores in by_method.items():
        means = [
            f"class {n} {fmean(each[n] for each in _class_ious(scores) if n in each):.3f}"
            for n in _classes(scores)
        ]
        if means:
            lines.append(f"IoU of {label} by class: {', '.join(means)}")
        if efforts := [score.effort for score in scores if score.effort]:
            lines.append(
                f"Corrections of {label}: {fmean(each.dabs_needed for each in efforts):.2f} dabs "
                f"to reach IoU {GOOD_IOU}; {harmful_share(efforts):.1%} lost over {HARM}; "
                f"IoU {fmean(each.ious[-1] for each in efforts):.3f} at the end"
            )
    return "\n".join(lines)


def _class_ious(scores: Sequence[Score]) -> list[dict[int, float]]:
    return [score.class_ious or {} for score in scores]


def _classes(scores: Sequence[Score]) -> list[int]:
    return sorted(set().union(*_class_ious(scores)))


def scores_csv(evaluation: Evaluation) -> str:
    """One row for each picture and method."""
    text = io.StringIO()
    writer = csv.writer(text)
    classes = _classes(evaluation.scores)
    header = ["name", "method", "iou", "boundary_f", "error_rate", "seconds"]
    header += [f"iou_{n}" for n in classes]
    if any(score.effort for score in evaluation.scores):
        header += ["dabs_needed", "harmful_dabs", "final_iou"]
    writer.writerow(header)
    for name, settings, *numbers, ious, effort in evaluation.scores:
        row = [*numbers, *((ious or {}).get(n) for n in classes)]
        texts = ["" if number is None else f"{number:.6f}" for number in row]
        if effort:
            texts += [str(effort.dabs_needed), str(effort.harmful_dabs), f"{effort.ious[-1]:.6f}"]
        writer.writerow([spreadsheet_text(name), method_label(settings), *texts])
    return text.getvalue()


def method_label(settings: Settings) -> str:
    """The method's name, and the parameters that are not at their defaults."""
    changes = [
        f"{name}={getattr(settings, name)}"
        for name, parameter in settings.parameters().items()
        if getattr(settings, name) != parameter.default
    ]
    return " ".join([settings.name, *changes])
