"""A class's marks: a row for each student, and the commonest slips."""

import csv
import io
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from segmentation.errors import SegmentationError
from segmentation.homework.answer_files import decode_answers
from segmentation.homework.diagnosis import diagnose
from segmentation.homework.exercises import EXERCISES
from segmentation.homework.report import Report
from segmentation.homework.submissions import Submission, find_submissions
from segmentation.io.files import spreadsheet_text

SLIPS_LISTED = 10


class Mark(NamedTuple):
    student: str
    file: str
    report: Report | None  # None if no answers could be read.
    note: str


def mark_class(source: Path) -> list[Mark]:
    submissions = find_submissions(source)
    if not any(submission.files for submission in submissions):
        raise SegmentationError(f"There is no answers file (.npz or .mat) in {source}.")
    return [_mark(submission) for submission in submissions]


def _mark(submission: Submission) -> Mark:
    """Of several answers files, the best counts."""
    reports, problems = {}, {}
    for file in submission.files:
        path = "/".join(file.parts)
        try:
            if file.content is None:
                raise SegmentationError(file.problem)
            reports[path] = diagnose(decode_answers(file.content))
        except SegmentationError as error:
            problems[path] = str(error)
    if not reports:
        path, problem = next(
            iter(problems.items()), (submission.place, "There is no answers file.")
        )
        return Mark(submission.student, path, None, problem)
    best = max(reports, key=lambda path: reports[path].score)
    others = [
        f"Also found {path}, with {each.score}." for path, each in reports.items() if path != best
    ]
    others += [f"Could not read {path}." for path in problems]
    return Mark(submission.student, best, reports[best], " ".join(others))


def marks_csv(marks: list[Mark]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["student", "score", *EXERCISES, "slips", "note", "file"])
    for student, file, report, note in marks:
        scores = (
            [report.score, *(int(each.passed) for each in report.values())]
            if report
            else [""] * (1 + len(EXERCISES))
        )
        slips = "; ".join(
            f"{name}: {each.mistake}" for name, each in (report or {}).items() if each.mistake
        )
        writer.writerow([_as_text(student), *scores, slips, _as_text(note), _as_text(file)])
    return text.getvalue()


def _as_text(text: str) -> str:
    return spreadsheet_text(_printable(text))


def _printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else "?" for letter in text)


def class_summary(marks: list[Mark]) -> str:
    width = max(len("Student"), *(len(mark.student) for mark in marks))
    lines = [f"{'Student':{width}}  Score"]
    for student, _, report, note in marks:
        lines.append(f"{student:{width}}  {report.score if report else '-':>5}  {note}".rstrip())
    reports = [mark.report for mark in marks if mark.report]
    lines += ["", f"Marked {len(reports)} of {len(marks)} submissions, out of {len(EXERCISES)}."]
    slips = Counter(
        f"{name}: {slip}"
        for report in reports
        for name, result in report.items()
        for slip in result.mistakes
    )
    if slips:
        lines += ["", "Students  Commonest slips"]
        lines += [f"{count:8}  {slip}" for slip, count in slips.most_common(SLIPS_LISTED)]
    return "\n".join(map(_printable, lines))
