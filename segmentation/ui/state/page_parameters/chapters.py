"""The sliders of the small figures in Colour mixtures and Graph cut."""

from segmentation.settings import Parameter

RED_SPREAD, GREEN_SPREAD = (
    Parameter(
        f"{channel}_spread",
        f"Deviation of {channel}",
        f"The standard deviation of the {channel} channel.",
        default=default,
        limits=(0.02, 0.2),
        stops=(0.02, 0.05, 0.1, 0.15, 0.2),
    )
    for channel, default in (("red", 0.15), ("green", 0.1))
)
CORRELATION = Parameter(
    "correlation",
    "Correlation ρ",
    "Near 1, the two channels rise together. At 0, one says nothing about the other.",
    default=0.8,
    limits=(-0.98, 0.98),
    stops=(-0.98, -0.5, 0, 0.5, 0.98),
)
ROW_PRICE = Parameter(
    "row_price",
    "Price r between neighbours",
    "The weight of each of the four edges between the pixels.",
    default=1.0,
    limits=(0.0, 5.0),
    stops=(0, 1, 2, 3, 4, 5),
)

CHOICES = (RED_SPREAD, GREEN_SPREAD, CORRELATION, ROW_PRICE)
VIEWS = ()
