"""`segmentation homework` and `segmentation mark`."""

from argparse import Namespace

from segmentation.errors import SegmentationError
from segmentation.homework.marks import class_summary, mark_class, marks_csv
from segmentation.io.files import check_output, write_atomically


def homework(options: Namespace) -> int:
    from segmentation.homework.starter import write_starter  # Marking needs no nbformat.

    for name in write_starter(options.folder):
        print(f"Kept {options.folder / name}, which was already there.")
    print(f"The starter files are in {options.folder}. Begin with README.txt.")
    return 0


def mark(options: Namespace) -> int:
    if options.csv:
        check_output(options.csv)
        if options.csv.suffix.lower() != ".csv":
            raise SegmentationError(f"The name of {options.csv} must end in .csv.")
    marks = mark_class(options.folder)
    is_one_report = len(marks) == 1 and marks[0].report
    print(marks[0].report if is_one_report else class_summary(marks))
    if options.csv:
        write_atomically(options.csv, marks_csv(marks).encode())
    return 0
