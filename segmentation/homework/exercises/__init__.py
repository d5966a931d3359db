"""The ten exercises, in the order of the course."""

from segmentation.homework.exercises.affinity_matrix import AFFINITY_MATRIX
from segmentation.homework.exercises.cut import CUT
from segmentation.homework.exercises.estimate_mixture import ESTIMATE_MIXTURE
from segmentation.homework.exercises.histogram_pdf import HISTOGRAM_PDF
from segmentation.homework.exercises.histogram_probability import HISTOGRAM_PROBABILITY
from segmentation.homework.exercises.mixture_density import MIXTURE_DENSITY
from segmentation.homework.exercises.neighbour_pairs import NEIGHBOUR_PAIRS
from segmentation.homework.exercises.normalized_eigenvectors import NORMALIZED_EIGENVECTORS
from segmentation.homework.exercises.pair_costs import PAIR_COSTS
from segmentation.homework.exercises.unary_costs import UNARY_COSTS

EXERCISES = {
    exercise.name: exercise
    for exercise in (
        HISTOGRAM_PDF,
        HISTOGRAM_PROBABILITY,
        ESTIMATE_MIXTURE,
        MIXTURE_DENSITY,
        UNARY_COSTS,
        NEIGHBOUR_PAIRS,
        PAIR_COSTS,
        CUT,
        AFFINITY_MATRIX,
        NORMALIZED_EIGENVECTORS,
    )
}
