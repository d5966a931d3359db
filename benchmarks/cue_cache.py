"""Keeping the networks' outputs on disk, since they take half of the time of a fit."""

from joblib import Memory

from segmentation.methods.guided_cut.networks import dinov2, sam2


def remember_networks(folder: str) -> None:
    """The keys are the pixels and the prompts, so empty the folder if a network changes."""
    memory = Memory(folder, verbose=0)
    dinov2.patch_features = memory.cache(dinov2.patch_features)
    sam2.propose_masks = memory.cache(sam2.propose_masks)
