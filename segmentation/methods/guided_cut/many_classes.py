"""The guided cut's costs for more than two classes.

With two classes, one is an object and the other surrounds it. Here no class is special, so every
cue treats them alike. Each is a (classes, h, w) array in which a larger value is likelier.
"""

import numpy as np
from scipy.special import softmax

from segmentation.arrays import Floats
from segmentation.methods.guided_cut import constants
from segmentation.methods.guided_cut.cues import colour
from segmentation.methods.guided_cut.cues.gathering import (
    Cue,
    gather_cues,
    small_copy,
    small_lab,
    small_texture,
    weighted_sum,
)
from segmentation.methods.guided_cut.cues.grids import (
    covered_cells,
    distance_from,
    resize_map,
    temper,
)
from segmentation.methods.guided_cut.cues.walk_equations import ending_chances
from segmentation.methods.guided_cut.settings import GuidedCut
from segmentation.methods.per_pixel import Evidence, evidence_of
from segmentation.models.mixture import mixture_costs
from segmentation.models.regions import fit_region
from segmentation.progress import report
from segmentation.scribbles import FOREGROUND, UNMARKED, labels_of, scribbled_classes
from segmentation.stages import Scene, stage

EXPLANATIONS = {
    "Random walker": "Which class's stroke a walk from here reaches first, if it seldom crosses an "
    "edge.",
    "Colour and texture": "Which class's strokes look most like this pixel.",
    "Nearness": "Whether a stroke of the class is close by. Long strokes reach further.",
    "Network": "What the neural network says of each class against all the others.",
}


@stage
def class_cues(scene: Scene, features: str) -> dict[str, Floats]:
    report("Measuring the cues")
    given, lab, texture = scene.constraints, small_lab(scene.picture), small_texture(scene.picture)
    classes = scribbled_classes(given)
    seeds = np.array([covered_cells(given == label, lab.shape[:2]) for label in classes])
    distances = np.array([distance_from(each) for each in seeds])
    shares = seeds.mean(axis=(1, 2), keepdims=True)  # People draw more on a larger region.
    # Strokes alone miss many colours, so the pixels round them are samples too.
    claims = (distances + constants.TOUCHING) ** -3
    samples = seeds + constants.CLASS_NEARBY_SHARE * (claims / claims.sum(axis=0)) ** 4
    looks = colour.histogram_log_densities(lab, samples)
    looks += constants.TEXTURE_SHARE * colour.histogram_log_densities(texture, samples)
    # A walk that stops early is judged by its cell. The histograms forget where the strokes are,
    # so the nearest seed decides between classes that look alike.
    prior = (
        constants.CLASS_LOOKS_PRIOR * looks
        + constants.CLASS_SEED_PRIOR * colour.seed_likeness(lab, texture, seeds)
        + constants.CLASS_SIZE_PRIOR * np.log(shares)
    )
    roughness = constants.CLASS_ROUGHNESS_CONTRAST * texture[..., 2]
    edges = np.dstack([colour.smooth_colours(lab), roughness])
    links = colour.colour_links(edges, np.dstack(tuple(looks)))
    endings = constants.SEED_PULL * seeds + constants.CLASS_LEAK * softmax(prior, axis=0)
    chances = ending_chances(links, endings.sum(axis=0), endings)
    cues = {
        "Random walker": np.log(chances + constants.CLASS_LEAST_CHANCE),
        "Colour and texture": looks,
        "Nearness": np.exp(-(distances**2) / shares),
    }
    if features != "colour":
        rivalries = (labels_of(given == label) * (given != UNMARKED) for label in classes)
        scenes = (Scene(scene.picture, strokes) for strokes in rivalries)
        cues["Network"] = np.array([weighted_sum(gather_cues(each, features)) for each in scenes])
    return cues


def class_evidence(scene: Scene, settings: GuidedCut) -> Evidence:
    """The cues alone label a small copy, and the regions of that rough result teach the colours."""
    given, small = scene.constraints, small_copy(scene.picture)
    classes = scribbled_classes(given)
    cues = class_cues(scene, settings.features)
    guide = np.sum([_weight(name) * cues[name] for name in cues], axis=0)
    guide[0] += settings.bias * (classes[0] == FOREGROUND)
    rough = guide.argmax(axis=0)
    models = tuple(
        fit_region(
            small.image,
            (rough == index) | covered_cells(given == label, small.shape),
            constants.COMPONENTS,
        )
        for index, label in enumerate(classes)
    )
    costs = mixture_costs(scene.image, models)
    least = np.minimum.reduce([costs[..., index] for index in range(len(classes))])
    for index, own in enumerate(guide):
        colours = constants.COLOUR_WEIGHT * temper(costs[..., index] - least)
        costs[..., index] = colours - resize_map(own, given.shape)
    return evidence_of(given, models, costs)


def first_class_cues(scene: Scene, features: str) -> tuple[Cue, ...]:
    """What each cue says of the first class against its strongest rival."""
    return tuple(
        Cue(name, EXPLANATIONS[name], _weight(name), maps[0] - maps[1:].max(axis=0))
        for name, maps in class_cues(scene, features).items()
    )


def _weight(name: str) -> float:
    if name == "Network":
        return constants.CLASS_NETWORK_WEIGHT
    return constants.WEIGHTS["many classes"][name]
