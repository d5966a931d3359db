"""The state of Compare."""

from segmentation.settings import Parameter

COMPARE_ALL = Parameter(
    "compare_all",
    "Add GrabCut and the guided cut",
    "The two methods of the Cut out page, with the settings that they have there.",
    default=False,
    choices=(False, True),
)

CHOICES = (COMPARE_ALL,)
VIEWS = ()
