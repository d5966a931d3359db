"""What the `segmentation` command's subcommands do. Each returns its exit status."""

import sys
from argparse import Namespace
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import segmentation
from segmentation.arrays import Bytes
from segmentation.boxes import with_box
from segmentation.errors import SegmentationError
from segmentation.io.files import check_output, encode_png, write_atomically
from segmentation.io.labels.meanings import UnclearLabels, parse_classes
from segmentation.io.pictures import read_picture
from segmentation.io.scribble_files import scribble_labels, survey_scribbles
from segmentation.io.segment_files import encode_classes, encode_labels
from segmentation.methods.graph_cut.settings import GraphCut
from segmentation.methods.registry import METHODS, PARTITION_METHODS, SCRIBBLE_METHODS, method_of
from segmentation.projects.experiment import Experiment
from segmentation.projects.marks import BoxMark, Layer, with_mark
from segmentation.projects.project import Project
from segmentation.projects.project_files import load_project
from segmentation.scribbles import BACKGROUND, as_scribbles
from segmentation.settings import Settings, SomeSettings, flag_of
from segmentation.workflows.class_areas import class_areas, encode_areas

INTERRUPTED = 130  # What a shell reports for Ctrl-C.


def cut(options: Namespace) -> int:
    inputs, suffix = [options.image, options.scribbles], options.output.suffix.lower()
    is_tiff = suffix in (".tif", ".tiff") and not options.transparent
    _check_output(options.output, suffix if is_tiff else ".png", inputs)
    if options.areas:
        _check_output(options.areas, ".csv", inputs)
    project = _open(options.image)
    if not (options.scribbles or options.box or _is_project(options.image)):
        raise SegmentationError("Name a scribble file after the picture, or give a --box.")
    method = options.method or ("grabcut" if options.box else project.settings.name)
    if method not in SCRIBBLE_METHODS:
        raise SegmentationError("This project holds a spectral cut. Use segmentation partition.")
    (settings,) = _with_flags([_saved(project, SCRIBBLE_METHODS[method])], options)
    if options.box and "box" not in method_of(settings).inputs:
        takers = " or ".join(name for name, each in METHODS.items() if "box" in each.inputs)
        raise SegmentationError(f"Only --method {takers} takes a --box.")
    _refuse_idle_flags(settings, options)
    project = _with_inputs(project, options)
    result = project.segment(with_box(settings, None) if options.box else settings)
    if options.transparent:
        content = encode_png(segmentation.cut_out(project.pixels, result.mask))
    elif is_tiff or max(result.classes) > BACKGROUND:
        content = encode_classes(result.labels, "TIFF" if is_tiff else "PNG")
    else:
        content = encode_png(result.mask)
    write_atomically(options.output, content)
    if options.areas:
        names = project.experiment.with_names_up_to(max(result.classes)).classes
        write_atomically(options.areas, encode_areas(class_areas(result.labels, names)))
    _tell(result.notes)
    return 0


def partition(options: Namespace) -> int:
    _check_output(options.output, ".png", inputs=[options.image])
    project = _open(options.image)
    method = PARTITION_METHODS.get(
        options.method or project.settings.name, segmentation.NormalizedCut
    )
    (settings,) = _with_flags([_saved(project, method)], options)
    result = segmentation.partition(project.pixels, settings, _max_side(project, options))
    write_atomically(options.output, encode_labels(result.labels))
    print(
        f"{result.segments} segments, Ncut {result.ncut:.4g}, {result.graph} graph, "
        f"sigma_distance {result.sigma_distance:.4g}, "
        f"sigma_intensity {result.sigma_intensity:.4g}, residual {result.residual:.1e}"
    )
    _tell(result.notes)
    return 0


def evaluate(options: Namespace) -> int:
    """Fails only if nothing at all could be scored, or after Ctrl-C, which keeps the scores."""
    from segmentation.workflows import evaluation, score_reports

    if options.csv:
        subfolders = options.images, options.scribbles, options.truth
        files = [file for each in subfolders for file in (options.folder / each).glob("*")]
        others = [file for file in files if file.suffix.lower() != ".csv"]
        _check_output(options.csv, ".csv", inputs=[options.boxes, *others])
    methods = [SCRIBBLE_METHODS[name]() for name in options.method or SCRIBBLE_METHODS]
    outcome = evaluation.evaluate(
        options.folder,
        _with_flags(methods, options),
        images=options.images,
        scribbles=options.scribbles,
        truth=options.truth,
        boxes=options.boxes,
        classes=parse_classes(options.classes),
        truth_classes=parse_classes(options.truth_classes),
        max_side=options.max_side,
        jobs=options.jobs,
        dabs=options.dabs,
    )
    _tell(outcome.notes + outcome.problems)
    if outcome.was_interrupted and not outcome.scores:
        return INTERRUPTED
    if not outcome.scores:
        raise SegmentationError("No picture could be scored, for the reasons above.")
    print(score_reports.summary_table(outcome))
    if options.csv:
        write_atomically(options.csv, score_reports.scores_csv(outcome).encode())
    return INTERRUPTED if outcome.was_interrupted else 0


def _is_project(path: Path) -> bool:
    return path.suffix.lower() == ".zip"


def _open(path: Path) -> Project:
    """A bare picture is a project with no scribbles and the default method."""
    if _is_project(path):
        return load_project(path)
    pixels, notes = read_picture(path)
    _tell(notes)
    return Project(Experiment(path.name, pixels.shape[:2]), pixels, GraphCut())


def _scribbles(project: Project, options: Namespace) -> Bytes:
    classes = parse_classes(options.classes)
    if not options.scribbles:
        if classes:
            raise SegmentationError("--classes needs a scribble file, named after the picture.")
        return project.scribbles
    found = survey_scribbles(options.scribbles, project.pixels)
    _tell(found.notes)
    try:
        return found.paint(scribble_labels(found, classes))
    except UnclearLabels as question:
        raise SegmentationError(question.advice(None, "--classes")) from None


def _with_inputs(project: Project, options: Namespace) -> Project:
    """The project with the scribbles, box and working size that the command line gives."""
    marks, scribbles = project.experiment.marks, _scribbles(project, options)
    if options.scribbles:
        marks = with_mark(marks, Layer.of(as_scribbles(scribbles, project.pixels.shape)))
    if options.box:
        marks = with_mark(marks, BoxMark(options.box))
    experiment = project.experiment.changed(marks=marks, max_side=_max_side(project, options))
    return replace(project, experiment=experiment)


def _max_side(project: Project, options: Namespace) -> int | None:
    return project.max_side if options.max_side is None else options.max_side


def _refuse_idle_flags(settings: Settings, options: Namespace) -> None:
    for name, needs in settings.unused_parameters().items():
        if getattr(options, name) is not None:
            raise SegmentationError(f"{flag_of(name)} needs --{needs}.")


def _saved(project: Project, method: type[SomeSettings]) -> SomeSettings:
    saved = project.settings, *project.other_settings
    return next((settings for settings in saved if isinstance(settings, method)), method())


def _with_flags(methods: Sequence[SomeSettings], options: Namespace) -> list[SomeSettings]:
    """Give each flag to the methods that have it. A flag that none has is a mistake."""
    changed = list(methods)
    for name in options.parameter_names:
        if (text := getattr(options, name)) is None:
            continue
        flag = flag_of(name)
        takers = [index for index, settings in enumerate(methods) if name in settings.parameters()]
        if not takers:
            names = " or ".join(settings.name for settings in methods)
            raise SegmentationError(
                f"{flag} is not a parameter of {names}. Choose another --method."
            )
        for index in takers:
            value = methods[index].parameters()[name].parse(str(text), flag)
            changed[index] = replace(changed[index], **{name: value})
    return changed


def _check_output(output: Path, suffix: str, inputs: Iterable[Path | None]) -> None:
    """Before the work, so that none is wasted."""
    if output.suffix.lower() != suffix:
        raise SegmentationError(f"The output's name must end in {suffix}, and {output} does not.")
    check_output(output, inputs)


def _tell(notes: Iterable[str]) -> None:
    for note in notes:
        print(note, file=sys.stderr)
