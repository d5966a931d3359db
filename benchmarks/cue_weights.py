"""Fit every weight of the guided cut and the corrections, save them, and cross-validate them.

python -m benchmarks.cue_weights DATA_FOLDER [CACHE_FOLDER]
"""

import json
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax, softmax
from sklearn.linear_model import LogisticRegression
from tqdm import tqdm

from benchmarks.class_data import Case, load_cases
from benchmarks.cue_cache import remember_networks
from benchmarks.cue_examples import (
    Example,
    class_example,
    correction_examples,
    opening_example,
    openings,
)
from benchmarks.cutout_data import Photograph, load_photographs
from benchmarks.cutout_scores import correcting, print_corrections, print_means
from segmentation import GrabCut, GuidedCut, segment
from segmentation.arrays import Bytes, Floats
from segmentation.imaging.metrics import iou
from segmentation.imaging.resizing import resize_labels
from segmentation.methods.guided_cut.constants import WEIGHTS, WEIGHTS_FILE
from segmentation.methods.guided_cut.cues import gathering
from segmentation.methods.guided_cut.many_classes import class_cues
from segmentation.methods.guided_cut.settings import FEATURES
from segmentation.methods.segmenting import segment_scene
from segmentation.settings import Settings
from segmentation.stages import Picture, Scene

FOLDS = 5
SHARES = {"cluttered34": 2.0, "grabcut50": 1.0}  # Hard photographs count double,
KIND_SHARES = {"Sparse": 4.0, "Detailed": 2.0}  # and the usual ways to start count more.
SHARPNESS = 20  # A proposal with 0.05 more IoU should be chosen e times as often.
ROUNDS, DABS = 2, 5
Weights = dict[str, float]


def fit_pixels(examples: list[Example]) -> Weights:
    """Logistic regression."""
    names = list(examples[0].cues)
    rows = [np.column_stack(list(example.cues.values())) for example in examples]
    answers, importance = (np.concatenate([e[part] for e in examples]) for part in (2, 3))
    regression = LogisticRegression(fit_intercept=False, solver="newton-cholesky")
    regression.fit(np.vstack(rows), answers, importance / importance.mean())
    return dict(zip(names, regression.coef_[0].round(2).tolist(), strict=True))


def fit_choice(examples: list[Example]) -> Weights:
    """Softmax regression: the proposals with the best IoU should get the best score."""
    merits = np.array([np.column_stack(list(example.cues.values())) for example in examples])
    wanted = np.array([e.importance * softmax(SHARPNESS * e.answers) for e in examples])
    fit = minimize(
        lambda w: w @ w / 10 - (wanted * log_softmax(merits @ w, axis=1)).sum(),
        np.zeros(merits.shape[2]),
    )
    return dict(zip(examples[0].cues, fit.x.round(2).tolist(), strict=True))


def fit_classes(examples: list[Example]) -> Weights:
    """Softmax regression: each pixel's true class should get the best score."""
    cues = [np.dstack(list(example.cues.values())) for example in examples]

    def loss(weights: Floats) -> float:
        return -sum(
            e.importance @ np.choose(e.answers, log_softmax(each @ weights, axis=1).T)
            for e, each in zip(examples, cues, strict=True)
        )

    fit = minimize(loss, np.ones(cues[0].shape[2]), tol=1e-3)
    return dict(zip(examples[0].cues, fit.x.round(2).tolist(), strict=True))


class Fitting:
    """Each fit replaces the product's weights at once, because later fits build on it."""

    def __init__(self, photographs: list[Photograph], cases: list[Case]) -> None:
        self.photographs, self.cases = photographs, cases
        self.pictures = [Picture(photograph.pixels) for photograph in photographs]
        self.held_out: list[dict[str, Weights]] = [{} for _ in range(FOLDS)]

    def fit(self, name: str, examples: list[Example], fit: Callable[..., Weights]) -> None:
        WEIGHTS[name] = fit(examples)
        for fold, weights in enumerate(self.held_out):
            weights[name] = fit([each for each in examples if each.photograph % FOLDS != fold])

    def openings(self, activity: str) -> Iterator[tuple[int, Scene, Bytes, float]]:
        """Each photograph's number, a scene of it, its truth, and how much the scene counts."""
        for number, photograph in enumerate(tqdm(self.photographs, activity)):
            for kind, scene in openings(photograph, self.pictures[number]).items():
                share = SHARES[photograph.data_set] * KIND_SHARES.get(kind, 1)
                yield number, scene, photograph.truth, share

    def fit_cues(self, features: str) -> None:
        by_name = defaultdict(list)
        for number, scene, truth, share in self.openings(features):
            example = opening_example(number, gathering.measure_maps(scene, features), truth, share)
            by_name[gathering.weights_name(scene, features)].append(example)
        for name, examples in by_name.items():
            self.fit(name, examples, fit_pixels)

    def fit_many_classes(self) -> None:
        examples = [
            class_example(number, class_cues(Scene(Picture(pixels), strokes), "colour"), truth)
            for number, _, pixels, strokes, truth in tqdm(self.cases, "many classes")
        ]
        self.fit("many classes", examples, fit_classes)

    def fit_choosing(self) -> None:
        def measure(number: int, scene: Scene, truth: Bytes, share: float) -> Example:
            proposals = gathering.ranked_proposals(scene)
            truth = resize_labels(truth, proposals[0].log_odds.shape)
            merits = {n: np.array([p.merits[n] for p in proposals]) for n in proposals[0].merits}
            ious = np.array([iou(proposal.log_odds > 0, truth) for proposal in proposals])
            return Example(number, merits, ious, np.array(share))

        WEIGHTS["sam2, choosing"] = {}
        self.fit("sam2, choosing", [measure(*each) for each in self.openings("sam2")], fit_choice)

    def fit_corrections(self) -> None:
        """The first round corrects by the walker alone, and the next with what that one learned."""
        for method in GuidedCut, GrabCut:
            for brush in "adding", "removing":
                WEIGHTS[f"{method.name}, {brush}"] = defaultdict(float, {"Random walker": 1})
        examples = defaultdict(list)
        for turn in range(ROUNDS):
            for number, photograph in enumerate(tqdm(self.photographs, "corrections")):
                picture, sparse = self.pictures[number], photograph.scribbles["Sparse"]
                careless = number % ROUNDS == turn
                in_box = Scene(picture, 0 * sparse, photograph.box)
                for scene, settings, count in (
                    (Scene(picture, sparse), GuidedCut(), DABS),
                    (in_box, GrabCut(), DABS),
                    (Scene(picture, sparse), GrabCut(), DABS // 2),
                ):
                    for name, example in correction_examples(
                        number, scene, settings, photograph.truth, count, careless
                    ):
                        examples[name].append(example)
            for name in sorted(examples):
                self.fit(name, examples[name], fit_pixels)

    def cross_validate(self) -> None:
        """Score each photograph with the weights that were fitted without its fold."""
        first: dict[tuple[str, str], list[float]] = defaultdict(list)
        runs = defaultdict(list)
        for number, photograph in enumerate(tqdm(self.photographs, "cross-validating")):
            WEIGHTS.update(self.held_out[number % FOLDS])
            scenes = openings(photograph, self.pictures[number])
            for kind, scene in scenes.items():
                for features in FEATURES.choices:
                    mask = segment_scene(scene, GuidedCut(features)).mask
                    first[f"{photograph.data_set}, {kind.lower()}", features].append(
                        iou(mask, photograph.truth)
                    )
            in_box = Scene(self.pictures[number], 0 * photograph.truth, photograph.box)
            starts: dict[str, tuple[Scene, Settings]] = {
                f"`GuidedCut`, {f}": (scenes["Sparse"], GuidedCut(f)) for f in FEATURES.choices
            }
            starts["`GrabCut`"] = scenes["Sparse"], GrabCut()
            starts["`GrabCut`, from the box"] = in_box, GrabCut()
            for name, start in starts.items() if photograph.data_set == "cluttered34" else ():
                runs[name, photograph.data_set].append(correcting(*start, photograph.truth))
        print_means("Mean IoU, cross-validated", first)
        print_corrections(runs)

    def cross_validate_classes(self) -> None:
        scores: dict[tuple[str, str], list[float]] = defaultdict(list)
        for case in tqdm(self.cases, "cross-validating"):
            WEIGHTS.update(self.held_out[case.photograph % FOLDS])
            labels = segment(case.pixels, case.scribbles, GuidedCut()).labels
            scores[case.kind, "colour"].append(case.mean_iou(labels))
        print_means("Mean IoU of three to six classes", scores)


def main(data: str, cache: str | None = None) -> None:
    if cache:
        remember_networks(cache)
    WEIGHTS.clear()
    fitting = Fitting(load_photographs(Path(data)), list(load_cases(Path(data))))
    fitting.fit_cues("colour")
    fitting.fit_corrections()
    fitting.fit_cues("dinov2")
    fitting.fit_choosing()
    fitting.fit_cues("sam2")
    fitting.fit_many_classes()
    WEIGHTS_FILE.write_text(json.dumps(WEIGHTS, indent=2) + "\n", "utf-8")
    fitting.cross_validate()
    fitting.cross_validate_classes()


if __name__ == "__main__":
    main(*sys.argv[1:])
