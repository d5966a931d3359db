"""The state of The four experiments. Its noise is that of Spectral cuts."""

from segmentation.settings import Parameter
from segmentation.workflows.experiments import EXPERIMENTS, VARIATIONS

TEST = Parameter("experiment", "Test", "", default=1, choices=tuple(EXPERIMENTS))
VARIATION = Parameter("variation", "Method", "", default="published", choices=tuple(VARIATIONS))
LOOK = Parameter(
    "experiment_look", "Show", "", default="results", choices=("results", "affinity", "normalized")
)

CHOICES = (TEST, VARIATION)
VIEWS = (LOOK,)
