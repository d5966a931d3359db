"""Right answers pass in every form. A wrong one fails its own function alone, and is named."""

import inspect
import itertools
import random
from functools import partial
from types import SimpleNamespace

import numpy as np
import pytest
from scipy import sparse

from segmentation.homework import check
from segmentation.homework.exercises import EXERCISES
from tests.homework import right


def by_trying_all(q1, q2, pairs, r):
    """Of equally good masks, the last."""

    def energy(mask):
        labels = sum(a if chosen else b for chosen, a, b in zip(mask, q1, q2, strict=True))
        return labels + sum(w for (t, s), w in zip(pairs, r, strict=True) if mask[t] != mask[s])

    return min(itertools.product([True, False], repeat=len(q1)), key=energy)


RIGHT = {name: getattr(right, name) for name in EXERCISES} | {"cut": by_trying_all}


def edited(name, *changes):
    """The right function, with some of its text replaced."""
    source = inspect.getsource(getattr(right, name))
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in source
        source = source.replace(old, new)
    namespace = dict(vars(right))
    exec(source, namespace)
    return namespace[name]


def result_of(name, function):
    return check({name: function})[name]


def then(name, change):
    return lambda *arguments: change(RIGHT[name](*arguments))


def test_a_right_solution_earns_full_marks_and_no_hints():
    report = check(SimpleNamespace(**RIGHT))
    assert [(each.passed, each.mistake, each.message) for each in report.values()] == [
        (True, None, "Correct.")
    ] * 10


@pytest.mark.parametrize("convert", [np.float32, lambda array: np.asarray(array).tolist()])
@pytest.mark.parametrize("name", EXERCISES)
def test_single_precision_and_lists_pass(name, convert):
    several = len(EXERCISES[name].outputs) > 1
    change = (lambda outputs: [convert(each) for each in outputs]) if several else convert
    assert result_of(name, then(name, change)).passed


def for_pictures(q1, q2, pairs, r):
    height, width = q1.shape
    return np.reshape(by_trying_all(q1.ravel(), q2.ravel(), pairs, r), (height, width))


@pytest.mark.parametrize(
    ("name", "function"),
    [
        ("estimate_mixture", then("estimate_mixture", lambda parts: [p[::-1] for p in parts])),
        ("estimate_mixture", edited("estimate_mixture", "True)", "True) + 1e-5 * np.eye(3)")),
        ("mixture_density", edited("mixture_density", "sigma[k]", "sigma[k] + 1e-5 * np.eye(3)")),
        ("unary_costs", edited("unary_costs", "np.inf", "1e6", "p1)", "p1 + 1e-8)")),
        (
            "unary_costs",
            edited("unary_costs", "    return", "    q1[scribbles == 1] = 0\n    return"),
        ),
        ("unary_costs", then("unary_costs", lambda costs: costs - np.min(costs, axis=0))),
        ("neighbour_pairs", then("neighbour_pairs", lambda pairs: pairs[::-1, ::-1])),
        ("neighbour_pairs", then("neighbour_pairs", lambda pairs: set(map(tuple, pairs)))),
        ("neighbour_pairs", then("neighbour_pairs", lambda pairs: zip(*pairs.T, strict=True))),
        ("cut", for_pictures),
        ("affinity_matrix", then("affinity_matrix", sparse.csr_array)),
        (
            "normalized_eigenvectors",
            then("normalized_eigenvectors", lambda y: y * (-3.0) ** np.arange(y.shape[1]) + 0j),
        ),
    ],
)
def test_other_right_forms_pass(name, function):
    assert result_of(name, function).passed


def test_either_of_two_equally_good_cuts_passes():
    graph = np.array([1.0, 2]), np.array([2.0, 1]), np.array([[0, 1]]), np.array([5.0])
    standardise = EXERCISES["cut"].standardise
    both, neither, worse = (
        standardise((np.array(m),), *graph).tolist() for m in ([1, 1], [0, 0], [1, 0])
    )
    assert both == neither != worse


@pytest.mark.parametrize(
    ("name", "changes", "hint"),
    [
        ("histogram_pdf", ("values), min", 'values, "right"), min'), "lower bin"),
        ("pair_costs", (" or 1", ""), "one colour"),
    ],
)
def test_a_debatable_corner_earns_a_hint_and_the_mark(name, changes, hint):
    result = result_of(name, edited(name, *changes))
    assert result.passed and result.mistake is None and hint in result.message


SLIPS = [
    (
        "histogram_pdf",
        "bins-as-edges",
        "(centres[1:] + centres[:-1]) / 2",
        "np.arange(1, bins) / bins",
    ),
    ("histogram_pdf", "filter-size", "math.ceil(5 * sigma) // 2", "int(4 * sigma + 0.5)"),
    ("histogram_pdf", "filter-size", "math.ceil(5 * sigma) // 2", "round(5 * sigma) // 2"),
    ("histogram_pdf", "mirrored-padding", "constant", "symmetric"),
    ("histogram_pdf", "not-normalised", " / counts.sum()", ""),
    ("histogram_pdf", "sigma-zero", "sigma > 0", "True"),
    ("histogram_pdf", "mirrored-padding + normalised-by-peak", "constant", "reflect", "sum", "max"),
    (
        "histogram_pdf",
        "long-filter",
        'np.pad(counts, radius, mode="constant"), taps, "valid"',
        'counts, taps, "same"',
    ),
    ("histogram_pdf", "empty-bins-dropped", ", minlength=bins", ""),
    ("histogram_probability", "bin-out-of-range", "(len(pdf) - 1)", "255"),
    ("estimate_mixture", "covariance-of-pixels", "group.T", "group"),
    ("unary_costs", "zero-times-infinity", "q1[scribbles == 2] =", "q1 += (scribbles == 2) *"),
    ("cut", "labels", "return ", "return 2 - "),
    ("normalized_eigenvectors", "unsorted", "eigh", "eig"),
    ("histogram_probability", "rounded-up", " - 0.5", ""),
    ("estimate_mixture", "n-minus-1", "bias=True", "bias=False"),
    ("estimate_mixture", "n-minus-1 + phi-as-counts", "True", "False", " / len(colours)", ""),
    ("estimate_mixture", "transposed", "phi, mu,", "phi, mu.T,"),
    ("estimate_mixture", "swapped-outputs", "phi, mu,", "mu, phi,"),
    ("estimate_mixture", "wrong-mu", "phi, mu,", "phi, mu * 255,"),
    ("mixture_density", "missing-phi", "phi[k] * ", ""),
    ("mixture_density", "missing-determinant", " * np.linalg.det(sigma[k])", ""),
    ("mixture_density", "missing-inverse + missing-half", "np.linalg.inv", "", "0.5 * ", ""),
    ("mixture_density", "constant-factor", "return p", "return p * 7"),
    ("unary_costs", "log-base-10", "np.log", "np.log10"),
    ("unary_costs", "swapped-constraints", "scribbles ==", "3 - scribbles =="),
    ("unary_costs", "missing-constraints", "scribbles ==", "scribbles == 9 +"),
    ("unary_costs", "log-base-2 + weak-constraints", "np.log", "np.log2", "np.inf", "1000"),
    ("neighbour_pairs", "missing-diagonal", ", (t[:-1, 1:], t[1:, :-1])", ""),
    ("neighbour_pairs", "extra-pairs", "t[:, :-1], t[:, 1:]", "t.ravel()[:-1], t.ravel()[1:]"),
    (
        "neighbour_pairs",
        "both-directions + column-major",
        "(height, width)",
        "(width, height).T",
        "in ends",
        "in ends * 2",
    ),
    ("pair_costs", "beta-without-2", "(2 * beta)", "beta"),
    ("pair_costs", "beta-without-2 + missing-distance", "(2 * beta)", "beta", " / d", ""),
    ("pair_costs", "colour-not-squared", ".sum(axis=1)", ".sum(axis=1) ** 0.5"),
    ("pair_costs", "distance-squared", "np.sqrt", ""),
    ("cut", "inverted-mask", "return ", "return ~"),
    ("cut", "inverted-mask + one-way-edges", "return ", "return ~", "r, r)", "r, 0 * r)"),
    ("cut", "pairs-counted-twice", "r, r)", "2 * r, 2 * r)"),
    ("cut", "whole-capacities", ", 1e9)", ", 1e9).astype(int)", "r, r)", "r // 1, r // 1)"),
    ("affinity_matrix", "sigma-without-2", "2 * sigma", "sigma"),
    ("affinity_matrix", "intensities-by-column", "ravel()", 'ravel("F")'),
    ("affinity_matrix", "distant-pairs-dropped", "near * alike", "near * alike * (near > 0.2)"),
    ("normalized_eigenvectors", "unnormalised-laplacian", "W, D)", "W)"),
    ("normalized_eigenvectors", "largest-eigenvalues", ":k]", "-k:]"),
]


@pytest.mark.parametrize("row", SLIPS, ids=lambda row: f"{row[0]}: {row[1]}")
def test_a_slip_is_named(row):
    name, mistake, *changes = row
    if name == "cut":
        pytest.importorskip("maxflow")
    result = result_of(name, edited(name, *changes))
    assert (result.passed, result.mistake) == (False, mistake)


def test_a_slip_fails_no_other_function():
    report = check(RIGHT | {"neighbour_pairs": then("neighbour_pairs", lambda pairs: pairs[1:])})
    assert [name for name, result in report.items() if not result.passed] == ["neighbour_pairs"]
    assert "Missing: (0, 1)." in report["neighbour_pairs"].message


@pytest.mark.parametrize("name", EXERCISES)
def test_with_no_slip_an_imitation_is_the_packages_answer(name):
    exercise = EXERCISES[name]
    for case in exercise.cases:
        if not case.trap:
            solved, imitated = (
                exercise.standardise(exercise.as_outputs(each(*case.arguments)), *case.arguments)
                for each in (exercise.solve, exercise.imitate)
            )
            assert np.allclose(solved, imitated, rtol=1e-5, atol=2e-6)


@pytest.mark.parametrize("name", EXERCISES)
def test_the_inputs_tell_every_slip_from_the_right_answer_and_from_the_others(name):
    exercise = EXERCISES[name]
    for slip in exercise.slips:
        results = [result_of(name, partial(exercise.imitate, **form)) for form in slip.forms]
        assert all(not result.passed and result.mistake for result in results), slip
        assert slip.name in [result.mistake for result in results]


@pytest.mark.parametrize("name", EXERCISES)
def test_random_pairs_of_slips_are_explained(name):
    exercise, chance = EXERCISES[name], random.Random(0)
    for first, second in (chance.sample(exercise.slips, 2) for _ in range(25)):
        if first.keywords.isdisjoint(second.keywords):
            changes = chance.choice(first.forms) | chance.choice(second.forms)
            result = result_of(name, partial(exercise.imitate, **changes))
            # Two slips may cancel, or leave nothing to compare.
            assert result.passed or result.is_explained or "Your function" in result.message, (
                changes
            )


def test_an_unknown_mistake_shows_the_smallest_input():
    result = result_of("histogram_probability", lambda values, pdf: values**2)
    assert result.mistake is None
    assert "values = [0.1, 0.2, 0.45, 0.8, 0.9]" in result.message
    assert (
        "Expected:" in result.message and "p = [0.01, 0.04, 0.2025, 0.64, 0.81]" in result.message
    )


def test_an_exception_is_explained_with_its_line():
    def pair_costs(image, pairs, lambda1, lambda2):
        return image[pairs + 100]

    report = check(RIGHT | {"pair_costs": pair_costs})
    assert "IndexError" in report["pair_costs"].message
    assert "return image[pairs + 100]" in report["pair_costs"].message
    assert report.score == 9


NONSENSE = [
    None,
    "text",
    3.5,
    [],
    [[1], [1, 2]],
    {},
    np.ones((4, 4, 4)),
    np.full(4, np.nan),
    (1, 2),
    (1, 2, 3),
    [1j],
    np.zeros(10**5),
    np.zeros((5, 0)),
]


@pytest.mark.parametrize("value", NONSENSE, ids=range(len(NONSENSE)))
def test_nonsense_fails_with_a_message(value):
    report = check(dict.fromkeys(EXERCISES, lambda *_: value))
    assert report.score == 0
    assert all(result.message.startswith("You") or result.mistake for result in report.values())
    assert "<table>" in report._repr_html_()


def test_a_function_that_writes_into_its_inputs_harms_no_later_check():
    check(dict.fromkeys(EXERCISES, lambda first, *_: first.fill(0)))
    assert check(RIGHT).score == 10


def test_the_table_has_pictures_and_keeps_text_as_text():
    def cut(*_):
        raise ValueError("<script>")

    wrong = {
        name: partial(each.imitate, **each.slips[0].forms[0]) for name, each in EXERCISES.items()
    }
    html = check(wrong | {"cut": cut})._repr_html_()
    assert html.count("<img") == 4 and "&lt;script&gt;" in html and "<script>" not in html
