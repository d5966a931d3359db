"""Links that describe an experiment on a sample. They never carry an upload, or access to one."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

from segmentation.errors import SegmentationError
from segmentation.limits import DEFAULT_MAX_SIDE, MAX_PIXELS
from segmentation.projects.experiment import Experiment
from segmentation.projects.marks import BoxMark, with_mark
from segmentation.settings import Parameter
from segmentation.ui.state.classes import checked_names
from segmentation.ui.state.page_parameters import ALL_VALUES
from segmentation.ui.state.page_parameters.numbers import Numbers
from segmentation.ui.state.page_parameters.spectral import PICTURE_PARAMETERS, SPECTRAL_PICTURE
from segmentation.ui.state.samples import SAMPLES, sample_experiment
from segmentation.ui.state.uploads import check_working_size

MAX_SIDE = Parameter("max_side", "Working size", "", DEFAULT_MAX_SIDE, limits=(2, MAX_PIXELS))
BOX = Numbers("box", 4, (-MAX_PIXELS, MAX_PIXELS))
FULL_SIZE = "full"
UNNAMED_SAMPLE = "coffee"  # What a link shows that names none. Links in course notes rely on it.
CLASSES = "classes"  # Their names, with commas between them.


def link_query(experiment: Experiment) -> str | None:
    """What differs from how the sample opens. None if a link cannot hold the experiment."""
    if experiment.sample not in SAMPLES:
        return None
    usual = sample_experiment(experiment.sample)
    marks = with_mark(usual.marks, BoxMark(experiment.box))
    held = {"marks": marks, "max_side": experiment.max_side, "classes": experiment.classes}
    if usual.changed(experiment.values, **held) != experiment or "," in "".join(experiment.classes):
        return None
    names = _names_in_links(experiment.values[SPECTRAL_PICTURE.key])
    changed = {
        names[key]: value for key, value in experiment.values.items() if value != usual.values[key]
    }
    if experiment.max_side != usual.max_side:
        changed[MAX_SIDE.key] = experiment.max_side or FULL_SIZE
    if experiment.box:
        changed[BOX.key] = experiment.box
    if experiment.classes != usual.classes:
        changed[CLASSES] = ",".join(experiment.classes)
    texts = {name: _as_text(value) for name, value in changed.items()}
    return urlencode({"sample": experiment.sample, **texts}, safe=",")


def link_part(query: Mapping[str, str]) -> dict[str, str]:
    """Mail programs and learning platforms add parameters of their own, which are left out."""
    known = {
        "sample",
        CLASSES,
        MAX_SIDE.key,
        BOX.key,
        *ALL_VALUES,
        *_names_in_links("test 1").values(),
    }
    return {name: query[name] for name in sorted(query) if name in known}


def linked_experiment(query: Mapping[str, str]) -> tuple[Experiment, list[str]]:
    """The experiment that a link describes, and what had to be passed over."""
    texts, problems = link_part(query), []
    if (sample := texts.pop("sample", UNNAMED_SAMPLE)) not in SAMPLES:
        problems.append(f"The link names the unknown sample {sample!r:.40}, so Coffee is shown.")
        sample = UNNAMED_SAMPLE
    experiment = sample_experiment(sample)
    names = _names_in_links(texts.get(SPECTRAL_PICTURE.key, "").lower())
    keys = {name: key for key, name in names.items()}
    for name, text in texts.items():
        try:
            experiment = _with_text(experiment, keys.get(name, name), name, text)
        except SegmentationError as error:
            problems.append(f"The link's {name} is not used. {error}")
    return experiment, problems


def _with_text(experiment: Experiment, key: str, name: str, text: str) -> Experiment:
    if key == MAX_SIDE.key:
        max_side = None if text == FULL_SIZE else MAX_SIDE.parse(text, name)
        return check_working_size(experiment.changed(max_side=max_side))
    if key == CLASSES:
        names = checked_names(text.split(","))
        if len(names) < len(experiment.classes):
            raise SegmentationError(f"The sample has {len(experiment.classes)} classes.")
        return experiment.changed(classes=names)
    if key == BOX.key:
        corners: Any = BOX.parse(text, name)
        return experiment.changed(marks=with_mark(experiment.marks, BoxMark(corners)))
    if key not in ALL_VALUES:
        raise SegmentationError("It belongs in a link to one of the spectral tests.")
    return experiment.changed({key: ALL_VALUES[key].parse(text, name)})


def _names_in_links(spectral_picture: str) -> dict[str, str]:
    """A plain name, such as `segments`, sets the picture that Spectral cuts is showing."""
    names = {key: key for key in ALL_VALUES}
    own = PICTURE_PARAMETERS["current"]
    for name, shown in PICTURE_PARAMETERS.get(spectral_picture, own).items():
        names[own[name].key] = f"picture_{own[name].key}"
        names[shown.key] = own[name].key
    return names


def _as_text(value: Any) -> str:
    if isinstance(value, tuple):
        return ",".join(map(_as_text, value))
    return str(value).removesuffix(".0")
