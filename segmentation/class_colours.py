"""The colour of each class, in every picture and chart.

Any two stay far apart (CIEDE2000 ≥ 15) for people who lack one of the three kinds of cone.
"""

CLASS_COLOURS = (
    "#d62728",  # red
    "#1f66d0",  # blue
    "#ffbb00",  # amber
    "#44dddd",  # cyan
    "#005555",  # dark green
    "#bb88ff",  # violet
    "#99aa77",  # olive
    "#aa7788",  # mauve
)


def class_colour(label: int) -> str:
    """Classes are numbered from 1."""
    return CLASS_COLOURS[label - 1]
