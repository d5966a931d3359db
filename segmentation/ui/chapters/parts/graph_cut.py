"""The figures and the computed paragraphs of Graph cut."""

import numpy as np
import streamlit as st

from segmentation.figures import cut_plots as plots
from segmentation.figures import maps
from segmentation.figures.plots import number, remark, side_by_side
from segmentation.methods.graph_cut.settings import LAMBDA1, LAMBDA2, GraphCut
from segmentation.methods.results import CutSegmentation, Segmentation
from segmentation.settings import Settings
from segmentation.stages import Scene
from segmentation.ui.chapters.kit import symbol_key
from segmentation.ui.chapters.parts.common import check_your_code, counted, fragments_of
from segmentation.ui.chapters.trying import figure_anchor
from segmentation.ui.panels.result_canvas import Live
from segmentation.ui.state.cache import shared
from segmentation.ui.state.moments import Moment, live_data
from segmentation.ui.state.page_parameters.chapters import ROW_PRICE
from segmentation.ui.state.results import shared_result
from segmentation.ui.widgets.controls import control
from segmentation.ui.widgets.display import map_markup, show_svg
from segmentation.ui.widgets.live import live_markup
from segmentation.ui.widgets.live_figures import live_wipe
from segmentation.ui.widgets.tables import markdown_table
from segmentation.workflows.comparison import energy_under
from segmentation.workflows.pixel_row import ROW_COSTS, cut_row, row_payments

SYMBOLS = symbol_key(
    {
        "$t$, $s$": "Two pixels, usually neighbours",
        "$x_t$, $y_t$": "The colour of pixel $t$, and its label",
        "$T$, $T_1$, $T_2$": "All pixels, and those scribbled as foreground and as background",
        "$q_y(t)$": "The cost of giving pixel $t$ the label $y$",
        "$P$": "The pairs of neighbours, each once",
        "$r(t, s)$": "The price of giving $t$ and $s$ different labels",
        r"$\lambda_1$, $\lambda_2$": "The constant part of $r$, and the part for similar colours",
        "$d(t, s)$": r"The distance between two neighbours: 1 or $\sqrt2$",
        r"$\beta$": "The mean squared colour difference of all pairs of neighbours",
        "$E$": "The energy of a mask",
        "$w_1$, $w_2$": "The terminals of the foreground and the background",
    }
)
_price_plot, _neighbourhoods = shared(plots.price_plot), shared(plots.neighbourhoods_diagram)


@live_data
def each_pixel_alone(moment: Moment) -> tuple[str, Settings]:
    return "Each pixel alone", moment.settings(GraphCut).per_pixel


@live_data
def with_neighbours(moment: Moment) -> tuple[str, Settings]:
    return "With its neighbours", moment.settings(GraphCut)


def problem(_: Live) -> None:
    with st.container(key="narrow-wipe"):
        live_wipe(each_pixel_alone, with_neighbours, look="mask", height="26rem")
        st.caption("Drag the line. Both sides use the same scribbles and the same colour models.")


def cost_maps(live: Live) -> None:
    show_svg(_cost_maps(live.result), "The two costs of each pixel, and their difference")


@shared
def _cost_maps(result: Segmentation) -> str:
    shown = [*maps.cost_maps(result), maps.evidence_map(result, as_costs=True)]
    return side_by_side([map_markup(each, side=400) for each in shown])


def neighbourhoods() -> None:
    show_svg(_neighbourhoods(), "The 4-neighbourhood and the 8-neighbourhood", width=480)


@live_data
def _prices(moment: Moment) -> str:
    cut, settings = moment.result(GraphCut), moment.settings(GraphCut)
    assert isinstance(cut, CutSegmentation)
    return _price_plot(cut.beta, settings.lambda1, settings.lambda2, settings.neighbourhood)


def price_curve(_: Live) -> None:
    with st.container(key="narrow-prices"):
        live_markup(_prices)
        for column, parameter in zip(st.columns(2), (LAMBDA1, LAMBDA2), strict=True):
            with column:
                control(parameter, key="prices")


def weight_map(live: Live) -> None:
    caption = "Each pixel shows the lower of two prices: to its neighbour on the right, and below."
    show_svg(_weight_map(live.result), "The price of a boundary at each pixel", caption, 640)


@shared
def _weight_map(result: Segmentation) -> str:
    assert isinstance(result, CutSegmentation)
    return map_markup(maps.weight_map(result))


@shared
def _energies(scene: Scene, alone: Segmentation, cut: Segmentation) -> list[list[int]]:
    """Both terms of both masks, rounded first so that the printed sums are right."""
    assert isinstance(cut, CutSegmentation) and isinstance(cut.settings, GraphCut)
    before = energy_under(scene, cut.settings, alone.working_labels)
    after = cut.data_energy, cut.smoothness_energy
    return [[round(term) for term in terms] for terms in (before, after)]


@shared
def saving(scene: Scene, cut: Segmentation) -> str:
    assert isinstance(cut.settings, GraphCut)
    alone = shared_result(scene, cut.settings.per_pixel)
    before, after = _energies(scene, alone, cut)
    terms = zip(("Data term", "Smoothness term"), before, after, strict=True)
    rows = [*terms, ("**Energy**", sum(before), sum(after))]
    table = markdown_table(
        ("", "Each pixel alone", "Graph cut", "Change"),
        [
            (name, number(a, ",.0f"), number(b, ",.0f"), number(b - a, "+,.0f"))
            for name, a, b in rows
        ],
    )
    return (
        "The value of $E$ means little by itself, but differences do. The table prices two "
        "masks of your picture. In the first, scribbled pixels keep their own label, as they must "
        f"here, and all the others decide alone.\n\n{table}\n\n"
        f"The graph cut changes the label of "
        f"{counted(int((alone.working_labels != cut.working_labels).sum()), 'pixel')}. The first "
        f"mask has {counted(fragments_of(alone), 'fragment')}, and the second has "
        f"{fragments_of(cut):,}. A fragment is a region of one label, connected through the sides "
        "or corners of its pixels."
    )


@live_data
def saving_in_brief(moment: Moment) -> str:
    settings = moment.settings(GraphCut)
    alone, cut = moment.result(settings.per_pixel), moment.result(settings)
    return _saving_in_brief(moment.scene, alone, cut)


@shared
def _saving_in_brief(scene: Scene, alone: Segmentation, cut: Segmentation) -> str:
    before, after = _energies(scene, alone, cut)
    saved = sum(before) - sum(after)
    regions = f"This mask has <b>{counted(fragments_of(cut), 'connected region')}</b>."
    if np.array_equal(alone.working_labels, cut.working_labels):
        return f"{regions} It is the same mask as when each pixel decides alone."
    return (
        f"{regions} With both λ's at 0, it would have {fragments_of(alone):,}. At your prices, "
        f"that mask costs <b>{number(saved, ',.0f')}</b> more than this one."
    )


@live_data
def _row(moment: Moment) -> str:
    return _row_figure(moment.value(ROW_PRICE))


@shared
def _row_figure(price: float) -> str:
    mask = cut_row(price)
    data, boundary = row_payments(mask, price)
    sums = (" + ".join(map(number, terms)) for terms in (data, boundary))
    total = f"<i>E</i> = ({') + ('.join(sums)}) = <b>{number(sum(data + boundary), '.7g')}</b>"
    return plots.row_graph(ROW_COSTS, price, mask) + remark(total)


def five_pixels() -> None:
    figure_anchor("row")
    with st.container(key="narrow-row"):
        live_markup(_row)
        control(ROW_PRICE)


def check(cut: Segmentation) -> str:
    assert isinstance(cut, CutSegmentation)
    energy = number(cut.energy, ",.0f")
    return check_your_code(
        cut, rf"$\beta$ is {cut.beta:.6g}, the mask's energy with the costs of step 1 is {energy}"
    )
