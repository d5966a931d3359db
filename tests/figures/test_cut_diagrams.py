"""The drawings of small graphs are readable, and their numbers add up."""

import itertools
import re
from xml.etree import ElementTree

import numpy as np
import pytest

from segmentation.figures.diagrams import flows
from segmentation.graph.small_graph import SmallGraph
from segmentation.workflows import small_graphs


def frames_of(graph):
    frames = flows.flow_frames(graph, graph.best_mask, {}, {"cycle": "flips", "of": 2}, "")
    pieces = dict(enumerate(frames.pieces))
    for change in {}, *frames.changes:
        pieces |= change
        yield ElementTree.fromstring("".join(pieces.values()))


def random_graph(seed, side, neighbourhood):
    rng = np.random.default_rng(seed)
    edges = small_graphs.uniform_graph(rng.normal(10, 25, (side, side, 2)), 1, neighbourhood)
    weights = edges.weights * rng.uniform(5, 50, edges.weights.shape)
    return small_graphs.rounded_graph(SmallGraph(edges.costs, weights))


@pytest.mark.parametrize(
    "graph", [random_graph(0, 5, 4), random_graph(0, 5, 8), small_graphs.practice_graph(5)]
)
def test_no_label_covers_another_or_a_node(graph):
    *_, last = frames_of(graph)
    boxes = [
        [float(each.get(name)) for name in ("x", "y", "width", "height")]
        for each in last.iter("rect")
    ]
    assert len(boxes) >= 25 + 40
    for each in last.iter("circle"):
        x, y, r = (float(each.get(name)) for name in ("cx", "cy", "r"))
        boxes.append([x - r, y - r, 2 * r, 2 * r])
    for a, b in itertools.combinations(boxes, 2):
        assert any(a[i] + a[i + 2] <= b[i] or b[i] + b[i + 2] <= a[i] for i in (0, 1))


@pytest.mark.parametrize("seed", range(6))
def test_every_printed_sum_gives_its_answer_and_every_flow_has_an_arrow(seed):
    sums = 0
    for frame in frames_of(random_graph(seed, 2 + seed % 2, 4)):
        words = " ".join(frame.itertext()).replace("−", "-")
        for terms, answer in re.findall(r"((?:[\d.]+ [-+] )+[\d.]+) = (-?\d+(?:\.\d+)?)", words):
            assert eval(terms) == pytest.approx(float(answer), abs=1e-9)
            sums += 1
        flowing = [each for each in frame.iter("text") if " of " in each.text]
        assert len(flowing) == len(frame.findall(".//path[@class='arrow']"))
    assert sums > 2


def test_the_dashed_edges_add_up_to_the_flow():
    graph = random_graph(1, 4, 8)
    *_, last = frames_of(graph)
    dashed = [each for each in last.iter("g") if {"pill", "cut"} <= set(each.get("class").split())]
    total = sum(float(each.find("text").text.split()[-1]) for each in dashed)
    assert total == pytest.approx(graph.steps[-1].total)


def test_without_pymaxflow_only_its_confirmation_is_left_out(monkeypatch):
    monkeypatch.setattr(flows, "has_pymaxflow", lambda: False)
    monkeypatch.setattr(SmallGraph, "pymaxflow_value", None)
    *_, last = frames_of(small_graphs.practice_graph(3))
    words = "".join(last.itertext())
    assert "maximum flow is" in words and "PyMaxflow" not in words


@pytest.mark.parametrize("shape", [(1, 5), (2, 2), (4, 4)])
def test_each_edge_is_edited_by_its_own_number(shape):
    numbers = np.arange(1.0, 4 * shape[0] * shape[1] + 1)
    capacities = small_graphs.graph_of(numbers, shape).capacities
    places = small_graphs.places_in_numbers(shape)
    assert all(capacities[edge] == numbers[index] for edge, index in places.items())
    assert np.count_nonzero(np.maximum(capacities, capacities.T)) == 2 * len(places)
