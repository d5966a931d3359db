"""Which cues each kind of features uses, and how much each one counts."""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

import numpy as np
from PIL import Image
from scipy.special import expit

from segmentation.arrays import Bytes, Floats
from segmentation.imaging.images import to_grey, to_rgb_bytes
from segmentation.imaging.resizing import reduce_image
from segmentation.methods.guided_cut import constants
from segmentation.methods.guided_cut.constants import BORDER_PULL, WEIGHTS
from segmentation.methods.guided_cut.cues import colour
from segmentation.methods.guided_cut.cues.grids import grid_shape, resize_map
from segmentation.methods.guided_cut.cues.patches import centre_features, linear_probe, patch_links
from segmentation.methods.guided_cut.cues.proposals import (
    Points,
    Proposal,
    best_first,
    judge,
    spread_points,
)
from segmentation.methods.guided_cut.cues.seeds import Seeds, clearance, nearness, place_seeds, room
from segmentation.methods.guided_cut.cues.walk_equations import Links
from segmentation.methods.guided_cut.cues.walker import bounded_odds, random_walk
from segmentation.methods.guided_cut.networks import dinov2, sam2
from segmentation.progress import report
from segmentation.scribbles import FOREGROUND, with_outside_marked
from segmentation.stages import Picture, Scene, stage

EXPLANATIONS = {
    "Random walker": "Which stroke a walk from here reaches first, if it seldom crosses an edge.",
    "Nearest seed": "Which stroke has a pixel more like this one, in colour and place together.",
    "Patch walker": "Which stroke a walk reaches first, stepping between patches that are alike.",
    "Patch match": "Which strokes DINOv2 finds more like this patch, spread to the nearest edges.",
    "Chosen mask": "The mask of Segment Anything 2 that suits the strokes best. "
    "The more of the strokes it contradicts, the more the colour cues take its place.",
    "Room": "The same everywhere: strokes that leave room all round suggest a large object.",
    "Constant": "The same everywhere: it balances the other cues.",
}
Maps = dict[str, Floats]


class Cue(NamedTuple):
    name: str
    explanation: str
    weight: float
    map: Floats  # The size of the small copy; positive for foreground, before the weight.


class Layout(NamedTuple):
    """What every kind of features starts from."""

    seeds: Seeds
    links: Links
    prior: Floats  # Log-odds from a pixel's own colour and place.


def weighted_sum(cues: Iterable[Cue]) -> Floats:
    return np.sum([cue.weight * cue.map for cue in cues], axis=0)


def weights_name(scene: Scene, features: str) -> str:
    """The cues behave differently inside a box, so a box has weights of its own."""
    return f"{features}, in a box" if scene.box else features


def measure_maps(scene: Scene, features: str) -> Maps:
    return {"colour": colour_maps, "dinov2": dinov2_maps, "sam2": sam2_maps}[features](scene)


@partial(stage, keep=2)
def gather_cues(scene: Scene, features: str) -> tuple[Cue, ...]:
    report("Measuring the cues")
    maps, weights = measure_maps(scene, features), WEIGHTS[weights_name(scene, features)]
    return tuple(Cue(name, EXPLANATIONS[name], weights[name], maps[name]) for name in maps)


@stage
def colour_maps(scene: Scene) -> Maps:
    seeds, links, prior = _layout(scene)
    # Only colour needs this hint. A network sees where the object ends, even beside a stroke.
    opinion = expit(prior + constants.CLEARANCE_PRIOR * clearance(seeds))
    return {
        "Random walker": random_walk(links, seeds, BORDER_PULL, constants.LONG_LEAK, opinion),
        "Nearest seed": colour.nearest_seed(small_lab(scene.picture), seeds),
    } | _offsets(scene)


def dinov2_maps(scene: Scene) -> Maps:
    seeds, links, prior = _layout(scene)
    vectors, between_patches = _learned_patches(scene.picture)
    patch_seeds = place_seeds(_strokes(scene), vectors.shape[:2])
    pull = np.interp(seeds.one_sided**2, (0, 1), constants.PATCH_BORDER_PULLS)
    match, walk = (
        resize_map(coarse, prior.shape, Image.Resampling.BICUBIC)
        for coarse in (
            linear_probe(vectors, patch_seeds),
            random_walk(between_patches, patch_seeds, float(pull)),
        )
    )
    opinion = expit(match + walk + constants.PRIOR_SHARE * prior)
    return {
        "Patch match": random_walk(links, seeds, BORDER_PULL, constants.SHORT_LEAK, opinion),
        "Patch walker": walk,
    } | colour_maps(scene)


def sam2_maps(scene: Scene) -> Maps:
    """A mask that contradicts the strokes is trusted less, and colour takes its place."""
    seeds, log_odds = _layout(scene).seeds, ranked_proposals(scene)[0].log_odds
    wrong = np.mean(log_odds[seeds.foreground] <= 0) + np.mean(log_odds[seeds.background] > 0)
    trust = np.exp(-((wrong / constants.TOLERATED_SHARE) ** 2))
    by_colour = weighted_sum(gather_cues(scene, "colour"))
    return {
        "Chosen mask": trust * bounded_odds(expit(log_odds)) + (1 - trust) * by_colour / 2,
        "Random walker": colour_maps(scene)["Random walker"],
    } | _offsets(scene)


@stage
def ranked_proposals(scene: Scene) -> tuple[Proposal, ...]:
    """Segment Anything 2's masks for these strokes, the chosen one first."""
    seeds, guide = _layout(scene).seeds, weighted_sum(gather_cues(scene, "colour"))
    strokes = scene.scribbles == FOREGROUND
    prompts = tuple(spread_points(strokes, count) for count in constants.PROMPT_SIZES)
    proposals = [
        judge(points, log_odds, rating, seeds, guide)
        for points, answers in zip(prompts, _answers(scene.picture, prompts), strict=True)
        for log_odds, rating in answers
    ]
    return best_first(proposals, WEIGHTS["sam2, choosing"])


@stage
def small_copy(picture: Picture) -> Picture:
    return Picture(reduce_image(picture.image, grid_shape(picture.shape, constants.CUE_PIXELS)))


@stage
def small_lab(picture: Picture) -> Floats:
    return colour.to_lab(small_copy(picture).image)


@stage
def _layout(scene: Scene) -> Layout:
    lab = small_lab(scene.picture)
    seeds = place_seeds(_strokes(scene), lab.shape[:2])
    labels, texture = colour.soft_labels(seeds), small_texture(scene.picture)
    looks = colour.histogram_odds(lab, labels)
    looks += constants.TEXTURE_SHARE * colour.histogram_odds(texture, labels)
    roughness = constants.ROUGHNESS_CONTRAST * texture[..., 2]
    links = colour.colour_links(np.dstack([colour.smooth_colours(lab), roughness]), looks)
    return Layout(seeds, links, looks + nearness(seeds))


@stage
def small_texture(picture: Picture) -> Floats:
    finer = grid_shape(picture.shape, constants.TEXTURE_PIXELS)
    return colour.texture(small_lab(picture), reduce_image(to_grey(picture.image), finer))


def _strokes(scene: Scene) -> Bytes:
    """An object touches its box, so only what is well outside acts as a background stroke."""
    if scene.box is None:
        return scene.scribbles
    x0, y0, x1, y1 = scene.box
    dx, dy = (round(constants.BOX_MARGIN * side) for side in (x1 - x0, y1 - y0))
    return with_outside_marked(scene.scribbles, (x0 - dx, y0 - dy, x1 + dx, y1 + dy))


def _offsets(scene: Scene) -> Maps:
    offset = room(_layout(scene).seeds)
    return {"Room": offset, "Constant": np.ones(offset.shape)}


@stage
def _learned_patches(picture: Picture) -> tuple[Floats, Links]:
    features = dinov2.patch_features(to_rgb_bytes(picture.image), constants.PATCHES)
    centred = centre_features(features)
    return centred, patch_links(centred)


@partial(stage, keep=8)
def _answers(picture: Picture, prompts: tuple[Points, ...]) -> list[list[tuple[Floats, float]]]:
    """Only the foreground strokes prompt the network, so a background stroke finds these cached."""
    return sam2.propose_masks(to_rgb_bytes(picture.image), prompts)
