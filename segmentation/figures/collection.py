"""All the figures that explain one result, for a report or a slide."""

from functools import singledispatch

from matplotlib.figure import Figure

from segmentation.figures.histograms import assumption_figure, histogram_figure
from segmentation.figures.maps import cost_maps, evidence_map, map_figure, weight_map
from segmentation.figures.mixtures import mixture_figure
from segmentation.figures.results import segmentation_picture
from segmentation.figures.style import bare_axes, render
from segmentation.io.files import zip_files
from segmentation.methods.histogram.steps import HistogramSegmentation
from segmentation.methods.results import CutSegmentation, Segmentation
from segmentation.models.histogram import IntensityDensity
from segmentation.models.mixture import Mixture
from segmentation.scribbles import class_name
from segmentation.stages import Scene

PRINT_DPI = 200


def model_figure(scene: Scene, result: Segmentation) -> Figure:
    """The classes' models, drawn as suits their type."""
    return _draw_models(result.models[0] if result.models else None, scene, result)


@singledispatch
def _draw_models(model: object, scene: Scene, result: Segmentation) -> Figure:
    """Any model can be shown by what it says of each pixel."""
    return map_figure(evidence_map(result))


_draw_models.register(IntensityDensity, lambda _, scene, *rest: histogram_figure(*rest))
_draw_models.register(Mixture, lambda _, *rest: mixture_figure(*rest))


def result_figure(scene: Scene, result: Segmentation) -> Figure:
    height, width = scene.picture.shape
    figure, axes = bare_axes(6, min(max(6 * height / width, 1), 12))
    axes.imshow(segmentation_picture(result))
    return figure


def all_figures(scene: Scene, result: Segmentation) -> dict[str, Figure]:
    """Every figure that explains the result, by name."""
    return figures_of(result, scene)


@singledispatch
def figures_of(result: Segmentation, scene: Scene) -> dict[str, Figure]:
    """Register a new type of result here, if it has figures of its own."""
    figures = {"result": result_figure(scene, result), "models": model_figure(scene, result)}
    names = (f"cost-{class_name(n, result.classes).replace(' ', '-')}" for n in result.classes)
    maps = dict(zip(names, cost_maps(result), strict=True))
    maps["log-likelihood-ratio"] = evidence_map(result)
    return figures | {name: map_figure(shown) for name, shown in maps.items()}


@figures_of.register
def _figures_of_cut(result: CutSegmentation, scene: Scene) -> dict[str, Figure]:
    figures = figures_of.dispatch(Segmentation)(result, scene)
    return figures | {"neighbour-weights": map_figure(weight_map(result))}


@figures_of.register
def _figures_of_histograms(result: HistogramSegmentation, scene: Scene) -> dict[str, Figure]:
    figures = figures_of.dispatch(Segmentation)(result, scene)
    return figures | {"scribbles-and-regions": assumption_figure(scene, result)}


def encode_figures(figures: dict[str, Figure]) -> bytes:
    """A zip with each figure as PNG and as SVG."""
    return zip_files(
        {
            f"{name}.{file_format}": render(figure, file_format, PRINT_DPI)
            for name, figure in figures.items()
            for file_format in ("png", "svg")
        }
    )
