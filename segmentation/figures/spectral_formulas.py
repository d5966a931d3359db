"""The formulas that a partition really used, with its numbers, as Markdown."""

from segmentation.methods.spectral.picture_graphs import RADIUS
from segmentation.methods.spectral.settings import NormalizedCut
from segmentation.methods.spectral.steps import Partition

FEATURES = {
    "intensity": "its intensity",
    "colour": "its colour",
    "texture": "its texture",
    "colour+texture": "its colour and texture",
}
THRESHOLDS = {
    "two-means": "by 2-means",
    "zero": "at zero",
    "median": "at the median",
    "best-ncut": "where Ncut is least (best-ncut)",
}
SPLITS = {"least-ncut": "raises Ncut least", "squared-error": "lowers the squared error most"}


def affinity_formula(result: Partition) -> str:
    """LaTeX for one entry of W."""
    affinity = result.source.affinity

    def gaussian(symbol: str, sigma: float) -> str:
        difference = rf"\lVert {symbol}_i - {symbol}_j \rVert^2"
        return rf"\exp\left(-\frac{{{difference}}}{{2 \cdot {_decimal(sigma)}^2}}\right)"

    near, alike = gaussian("p", affinity.sigma_distance), gaussian("f", affinity.sigma_intensity)
    if affinity.floor:
        alike = rf"\left({alike} + {_decimal(affinity.floor)}\right)"
    both = rf"{near} \cdot {alike}"
    if affinity.combine == "sum":
        both = rf"\frac{{1}}{{2}} \cdot \left({near} + {alike}\right)"
    sizes = r"m_i \cdot m_j \cdot " if result.graph == "superpixels" else ""
    return f"W_{{ij}} = {sizes}{both}"


def what_ran(result: Partition) -> str:
    settings, count = result.settings, len(result.node_labels)
    nodes = {
        "all-pairs": f"Each of the {count:,} pixels is linked to every other.",
        "superpixels": f"Each of {count:,} superpixels is linked to every other, and $m_i$ is "
        "the number of pixels in superpixel $i$.",
        "pixels": f"Each of {count:,} pixels is linked only to those within {RADIUS} pixels of "
        "it. All other entries of $W$ are 0.",
    }[result.graph]
    if isinstance(settings, NormalizedCut):
        problem = r"$(D - W)\,y = \lambda D y$ with the smallest $\lambda$"
    elif result.graph == "superpixels":
        problem = r"$W y = \lambda M y$ with the largest $\lambda$, where $M$ has the $m_i$ on its "
        problem += "diagonal"
    else:
        problem = r"$W y = \lambda y$ with the largest $\lambda$"
    again = ", found again inside each segment" if settings.recursive else ""
    return (
        f"**What the {settings.title.lower()} computed here.** {nodes}\n\n"
        f"$$\n{affinity_formula(result)}\n$$\n\n"
        f"$p_i$ is the position of node $i$, and $f_i$ is {FEATURES[str(settings.features)]}. "
        f"The eigenvectors are the solutions of {problem}{again}. Thresholds are placed "
        f"{THRESHOLDS[str(settings.threshold)]}, and the next split is the one that "
        f"{SPLITS[str(settings.split)]}. The residual, which measures the eigenvectors' "
        f"numerical error, is ${_power(result.residual)}$."
    )


def _decimal(value: float) -> str:
    """Four significant digits, with no power of ten to collide with the square."""
    return f"{float(f'{value:.4g}'):.10f}".rstrip("0").rstrip(".")


def _power(value: float) -> str:
    mantissa, power = f"{value:.0e}".split("e")
    return rf"{mantissa} \times 10^{{{int(power)}}}"
