"""The state that several pages share."""

from segmentation.settings import Parameter
from segmentation.ui.state.page_parameters.numbers import Numbers

PICKED = Numbers("picked", 2, (0, 1))  # The pixel to explain: (x, y), as fractions of the picture.
ANSWERED = Parameter("answered", "Show the answer", "", default=False, choices=(False, True))

CHOICES = (ANSWERED,)
VIEWS = (PICKED,)
