"""The state of More than two classes."""

from segmentation.lessons.three_pixels import LIKELIEST, WEIGHT
from segmentation.settings import Parameter
from segmentation.ui.state.page_parameters.inside import LAST_STEP
from segmentation.ui.state.page_parameters.numbers import Numbers

FIGURE = Parameter("classes_figure", "Figure", "", default="moves", choices=("moves", "pixels"))
MOVE = Parameter("move", "Move", "", default=0, limits=(0, LAST_STEP))
# Each of the three pixels' labels, minus 1.
ROW_LABELS = Numbers("row_labels", 3, (0, 2), default=tuple(each - 1.0 for each in LIKELIEST))
ROW_WEIGHT = Parameter(
    "row_weight",
    "r",
    "What two neighbours pay if their labels differ.",
    default=WEIGHT,
    limits=(0.0, 10.0),
    stops=(0, 2, 4, 6, 8),
)

CHOICES = (ROW_LABELS, ROW_WEIGHT)
VIEWS = (FIGURE, MOVE)
