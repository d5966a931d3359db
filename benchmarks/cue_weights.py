"""Fit the guided cut's cue weights, and cross-validate them.

python -m benchmarks.cue_weights DATA_FOLDER [colour] [dinov2]
"""

import sys
from collections import defaultdict
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression
from tqdm import tqdm

from benchmarks.grabcut50 import Photograph, load_photographs, small_in_clutter
from benchmarks.timing import print_table
from segmentation.arrays import Bytes, Floats
from segmentation.imaging.images import as_image
from segmentation.imaging.metrics import iou
from segmentation.imaging.resizing import resize_labels
from segmentation.imaging.truth import IGNORED, INSIDE
from segmentation.methods.guided_cut.cues.gathering import WEIGHTS, Cue, gather_cues
from segmentation.methods.guided_cut.settings import GuidedCut
from segmentation.methods.guided_cut.steps import cut_with_cues
from segmentation.stages import Picture, Scene

FOLDS = 5
SAMPLE_STEP = 7


class Example(NamedTuple):
    kind: str
    fold: int  # An object's scribbles and its collage all share a fold.
    scene: Scene
    truth: Bytes
    cues: tuple[Cue, ...]


def gather_examples(photographs: list[Photograph], features: str) -> list[Example]:
    examples = []
    for index, photograph in enumerate(tqdm(photographs, features)):
        picture = Picture(as_image(photograph.pixels))
        for kind, scribbles in photograph.scribbles.items():
            scene = Scene(picture, scribbles)
            cues = gather_cues(scene, features)
            examples.append(Example(kind, index % FOLDS, scene, photograph.truth, cues))
    return examples


def fit_weights(examples: list[Example]) -> Floats:
    """Logistic regression on pixels. As in IoU, a mistake counts more if the object is small."""
    values, labels, importance = [], [], []
    for example in examples:
        truth = resize_labels(example.truth, example.cues[0].map.shape).ravel()
        pixels = np.flatnonzero(truth != IGNORED)[::SAMPLE_STEP]
        values.append(np.column_stack([cue.map.ravel()[pixels] for cue in example.cues]))
        labels.append(truth[pixels] == INSIDE)
        importance.append(np.full(len(pixels), 1 / np.mean(truth == INSIDE)))
    regression = LogisticRegression(fit_intercept=False, solver="newton-cholesky")
    return regression.fit(*map(np.concatenate, (values, labels, importance))).coef_[0]


def score(example: Example, weights: Floats) -> float:
    cues = tuple(
        cue._replace(weight=weight) for cue, weight in zip(example.cues, weights, strict=True)
    )
    return iou(cut_with_cues(example.scene, cues, GuidedCut()).mask, example.truth)


def main(data: str, *kinds_of_features: str) -> None:
    photographs = load_photographs(Path(data))
    photographs += small_in_clutter(photographs)
    for features in kinds_of_features or WEIGHTS:
        examples = gather_examples(photographs, features)
        shipped = np.array(list(WEIGHTS[features].values()))
        fitted = fit_weights(examples).round(2)
        print_table(
            [f"Cue ({features})", "Shipped", "Fitted"],
            zip(WEIGHTS[features], shipped, fitted, strict=True),
        )
        held_out = [
            fit_weights([example for example in examples if example.fold != fold])
            for fold in range(FOLDS)
        ]
        scores = defaultdict(list)
        for example in examples:
            choices = shipped, held_out[example.fold]
            scores[example.kind].append([score(example, weights) for weights in choices])
        print_table(
            [f"Mean IoU ({features})", "Shipped weights", "Cross-validated"],
            (
                [kind, *(f"{fmean(column):.3f}" for column in zip(*pairs, strict=True))]
                for kind, pairs in scores.items()
            ),
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
