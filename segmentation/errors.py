"""The one exception that users are meant to see."""


class SegmentationError(ValueError):
    """Bad input. The message names the cause and the cure."""
