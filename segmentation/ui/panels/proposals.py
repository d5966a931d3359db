"""The masks that Segment Anything 2 proposed, and why the strokes chose one of them."""

from segmentation.figures.plots import remark, side_by_side
from segmentation.figures.proposals import proposal_picture
from segmentation.methods.guided_cut.constants import WEIGHTS
from segmentation.methods.guided_cut.steps import GuidedSegmentation
from segmentation.methods.results import Segmentation
from segmentation.stages import Scene
from segmentation.ui.chapters.kit import prose
from segmentation.ui.state.cache import shared
from segmentation.ui.widgets.display import picture_markup, show_svg
from segmentation.ui.widgets.tables import markdown_table


def sam2_proposals(scene: Scene, result: Segmentation) -> None:
    """It shows nothing for a result that did not use that network."""
    if not (isinstance(result, GuidedSegmentation) and result.proposals):
        return
    weights, proposals = WEIGHTS["sam2, choosing"], result.proposals
    names = ["A (chosen)", *(chr(ord("A") + n) for n in range(1, len(proposals)))]
    show_svg(_pictures(scene, result, names), "The masks that the network proposed")
    rows = [
        [merit, f"{weight:+.2f}", *(f"{each.merits[merit]:.2f}" for each in proposals)]
        for merit, weight in weights.items()
    ]
    scores = ["**Score**", "", *(f"**{each.score(weights):.1f}**" for each in proposals)]
    prose(markdown_table(["Measure", "Weight", *names], [*rows, scores]))


@shared
def _pictures(scene: Scene, result: GuidedSegmentation, names: list[str]) -> str:
    panels = [
        picture_markup(proposal_picture(scene.image, proposal))
        + remark(f"{name}, from {len(proposal.points)} points")
        for name, proposal in zip(names, result.proposals, strict=True)
    ]
    return side_by_side(panels, 18)
