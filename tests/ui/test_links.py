import random
from urllib.parse import parse_qsl

import pytest

from segmentation import GraphCut, NormalizedCut
from segmentation.ui.state.links import link_query, linked_experiment
from segmentation.ui.state.page_parameters import ALL_VALUES
from segmentation.ui.state.samples import sample_experiment
from segmentation.ui.state.session import open_link
from segmentation.ui.state.spectral_results import spectral_settings
from tests.ui.actions import act, random_value


def opened(query):
    experiment, problems = linked_experiment(dict(parse_qsl(query)))
    assert not problems
    return experiment


@pytest.mark.parametrize("sample", ["cat", "noise"])
def test_a_link_restores_every_value_with_the_box_and_the_working_size(workspace, sample):
    rng, document = random.Random(0), workspace.on_sample(sample)
    for _ in range(30):
        values = {key: random_value(rng, each) for key, each in ALL_VALUES.items()}
        document.edit(values, max_side=rng.choice([None, 320, 640]))
        act(document, "box", (0.1, 0.1), rng.choice([(0.1, 0.1), (rng.random(), 0.8)]))
        assert opened(link_query(document.experiment)) == document.experiment


def test_no_link_is_given_for_what_it_cannot_carry(workspace, document):
    drawn_on, cleared = workspace.on_sample("cat"), workspace.on_sample("cell")
    act(drawn_on, "foreground", (0.5, 0.5))
    act(cleared, "clear")
    assert [link_query(each.experiment) for each in (document, drawn_on, cleared)] == [None] * 3


def test_the_links_of_the_first_release_mean_the_same():
    experiment = opened("sample=rocket&lambda2=10.0&neighbourhood=4&compare_all=True")
    assert experiment.settings(GraphCut) == GraphCut(lambda2=10, neighbourhood=4)
    test = opened("sample=coffee&spectral_picture=test+3&sigma_distance=25.0&recursive=True")
    assert spectral_settings(test, NormalizedCut) == NormalizedCut(4, 25, recursive=True)
    assert test.settings(NormalizedCut) == NormalizedCut()


@pytest.mark.parametrize(
    "text", ["", "-1e9", "nan", "inf", "1e999", "9" * 5000, "../x", "\0", "None", "[]", "1,,"]
)
def test_a_bad_value_in_a_link_is_passed_over_with_a_message(text):
    for key in *ALL_VALUES, "box", "max_side":
        experiment, (problem,) = linked_experiment({key: text, "utm_source": "mail"})
        assert experiment == sample_experiment("coffee") and key in problem
    experiment, (problem,) = linked_experiment({"sample": text})
    assert experiment.sample == "coffee" and "unknown sample" in problem


def test_a_link_has_its_own_experiment_and_leads_back_to_it(workspace):
    own = workspace.on_sample("cat")
    act(own, "foreground", (0.5, 0.5))
    linked, _ = open_link(workspace, {"sample": "cat", "k": "2"})
    assert linked.experiment == sample_experiment("cat").changed({"k": 2})
    act(linked, "eraser", (0.5, 0.5))
    assert open_link(workspace, {"k": "2", "sample": "cat", "utm_source": "mail"})[0] is linked
    assert {each.id for each in workspace.summaries() if each.holds_work} == {own.id, linked.id}
