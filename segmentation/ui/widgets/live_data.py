"""What the canvas and the live figures show at a moment, and what pointing at them lights."""

from collections.abc import Callable
from contextlib import suppress

from segmentation.arrays import Floats, Pixels
from segmentation.errors import SegmentationError
from segmentation.figures.live.colours import colour_chart, colour_spread, inside_ellipsoid
from segmentation.figures.live.densities import histogram_chart, mixture_chart
from segmentation.figures.live.packing import Data, packed
from segmentation.imaging.images import to_grey
from segmentation.imaging.resizing import resize_labels, working_shape
from segmentation.methods.histogram.settings import BINS
from segmentation.methods.results import Segmentation
from segmentation.models.histogram import nearest_bin
from segmentation.scribbles import reduce_scribbles
from segmentation.settings import Settings
from segmentation.stages import Scene
from segmentation.ui.state.cache import shared
from segmentation.ui.state.moments import Moment, live_data
from segmentation.ui.state.page_parameters.common import PICKED
from segmentation.ui.widgets.live import LARGEST_SIDE

# Whose result a figure shows: a method's, or that of the settings that a function picks and names.
Subject = type[Settings] | Callable[[Moment], tuple[str, Settings]]

_histogram_chart, _mixture_chart = shared(histogram_chart), shared(mixture_chart)


@live_data
def labelling(moment: Moment, subject: Subject) -> Data:
    """The strokes that are finished, and the labels if there are any."""
    title, settings = (
        ("", moment.settings(subject)) if isinstance(subject, type) else subject(moment)
    )
    data = strokes_alone(moment.document.scene) | {
        "classCount": len(moment.classes),
        "title": title,
    }
    with suppress(SegmentationError):  # The page says why.
        data |= {"labels": _packed_labels(moment.result(settings)), "shows": repr(settings)}
    return data


@live_data
def two_labellings(moment: Moment, left: Subject, right: Subject) -> Data:
    first, second = labelling(moment, left), labelling(moment, right)
    return first | {"otherLabels": second["labels"], "otherTitle": second["title"]}


@shared
def strokes_alone(scene: Scene) -> Data:
    scribbles = reduce_scribbles(scene.scribbles, working_shape(scene.picture.shape, LARGEST_SIDE))
    return {"scribbles": packed(scribbles), "labels": None, "shows": ""}


@live_data
def histograms(moment: Moment, method: type[Settings]) -> Data:
    chart = _histogram_chart(moment.result(method), moment.classes)
    return chart | {"picked": _picked(moment, "intensity")}


@live_data
def grey_mixtures(moment: Moment, method: type[Settings]) -> Data:
    chart = _mixture_chart(moment.result(method), moment.classes)
    return chart | {"picked": _picked(moment, "intensity")}


@live_data
def colour_mixtures(moment: Moment, method: type[Settings]) -> Data:
    chart = _colour_chart(moment.scene, moment.result(method), moment.classes)
    return chart | {"picked": _picked(moment, "colour")}


@live_data
def pointed_pixel(moment: Moment) -> Data:
    """The pointer is (x, y), as fractions of the picture."""
    return _pixel_at(moment.scene.image, *moment.pointer)


@live_data
def pixels_in_bin(moment: Moment) -> Data:
    """The pointer is a bin's index, and the number of bins."""
    index, bins = moment.pointer
    indices = nearest_bin(to_grey(moment.scene.image), BINS.check(bins, "bins"))
    return {"lit": _packed_for_screen(indices == index)}


@live_data
def pixels_in_ellipsoid(moment: Moment, method: type[Settings]) -> Data | None:
    """The pointer is a class's label, and the index of one of its Gaussians."""
    result = moment.result(method)
    for label, mixture in zip(result.classes, result.models, strict=True):
        for index, gaussian in enumerate(mixture.components):
            if (label, index) == moment.pointer:
                return {"lit": _packed_for_screen(inside_ellipsoid(moment.scene.image, gaussian))}
    return None


@shared
def _colour_chart(scene: Scene, result: Segmentation, names: tuple[str, ...]) -> Data:
    return colour_chart(colour_spread(scene.picture), result, names)


@shared
def _packed_labels(result: Segmentation) -> Data:
    return _packed_for_screen(result.working_labels)


def _packed_for_screen(labels: Pixels) -> Data:
    shape = working_shape(labels.shape, LARGEST_SIDE)
    return packed(labels if labels.shape == shape else resize_labels(labels, shape))


def _picked(moment: Moment, what: str) -> object:
    point = moment.value(PICKED)
    return point and _pixel_at(moment.scene.image, *point)[what]


def _pixel_at(image: Floats, x: float, y: float) -> Data:
    row, column = (
        int(min(max(fraction * length, 0), length - 1))
        for fraction, length in zip((y, x), image.shape, strict=False)
    )
    pixel = image[row : row + 1, column : column + 1]
    return {"colour": pixel.ravel().tolist(), "intensity": to_grey(pixel).item()}
