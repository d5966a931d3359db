"""Masks from Segment Anything 2 (Ravi et al., 2024)."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from segmentation.arrays import Bytes, Floats
from segmentation.methods.guided_cut.networks.files import SAM2
from segmentation.methods.guided_cut.networks.loading import (
    as_batch,
    cached_by_pixels,
    encoding,
    load,
)
from segmentation.progress import report

SIDE = 1024  # The network sees every picture stretched to a square of this side.


def propose_masks(
    rgb: Bytes, prompts: Sequence[Sequence[tuple[float, float]]]
) -> list[list[tuple[Floats, float]]]:
    """For each prompt of (x, y) fractions, three masks as log-odds, each with its own rating."""
    folder = SAM2.folder()
    embeddings, model = _encode(rgb, folder), load(SAM2, folder)
    import torch

    answers: list[list[tuple[Floats, float]]] = []
    for points in prompts:
        report("Asking Segment Anything 2 for masks", len(answers) / len(prompts))
        places = SIDE * torch.tensor([[points]]) - 0.5  # A pixel's centre has whole coordinates.
        with torch.inference_mode():
            output = model(image_embeddings=embeddings, input_points=places, multimask_output=True)
        masks, ratings = output.pred_masks[0, 0].numpy(), output.iou_scores[0, 0].tolist()
        answers.append(list(zip(masks, ratings, strict=True)))
    return answers


@cached_by_pixels(8)  # 17 MB each.
def _encode(rgb: Bytes, folder: Path) -> Any:
    model = load(SAM2, folder)
    square = Image.fromarray(rgb).resize((SIDE, SIDE), Image.Resampling.BILINEAR)
    with encoding(SAM2):
        return model.get_image_embeddings(as_batch(np.asarray(square)))
