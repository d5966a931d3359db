"""The state of Cut out."""

from typing import Any

from segmentation.settings import Parameter, Settings

CUTOUT_METHOD = Parameter(
    "cutout_method",
    "Method",
    "The guided cut works from strokes. GrabCut works from a box, strokes or both.",
    default="guided",
    choices=("guided", "grabcut"),
)

BACKDROPS = {"Transparent": None, "White": "#ffffff", "Black": "#000000", "Green": "#00b140"}
BACKDROP = Parameter("backdrop", "Backdrop", "", default="Transparent", choices=tuple(BACKDROPS))
CROP = Parameter("crop", "Crop to the object", "", default=False, choices=(False, True))
OUTLINE_TOOL = Parameter(
    "outline_tool", "The next polygon is", "", default="object", choices=("object", "hole")
)

CHOICES = (CUTOUT_METHOD, BACKDROP, CROP)
VIEWS = (OUTLINE_TOOL,)


def values_that_show(settings: Settings) -> dict[str, Any]:
    """A method's settings, and the choice of that method if it shares its page with another."""
    choice = {CUTOUT_METHOD.key: settings.name} if settings.name in CUTOUT_METHOD.choices else {}
    return settings.values_by_key() | choice
