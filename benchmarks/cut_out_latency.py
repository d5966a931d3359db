"""From the end of a stroke on Cut out to its mask on screen, once any features are computed.

python -m benchmarks.cut_out_latency
"""

from typing import Any

from playwright.sync_api import sync_playwright

from benchmarks.latency import median_time
from benchmarks.timing import print_table
from segmentation.methods.guided_cut.networks.files import NETWORKS
from segmentation.methods.guided_cut.settings import FEATURES
from tests.browser.driver import Visitor, launch_chromium, serving


def stroke_time(visitor: Any, brush: str) -> float:
    """Each stroke is undone, so that every foreground stroke gives the network new prompts."""

    def stroke(repeat: int) -> None:
        x, y = 0.82 + 0.003 * repeat, 0.3 + 0.04 * repeat
        visitor.drag((x, y), (x + 0.01, y + 0.03))

    def undo() -> None:
        visitor.settle()
        visitor.page.keyboard.press("Control+z")
        visitor.settle()

    visitor.page.locator(f"[data-tool={brush}]").click()
    return median_time(visitor, stroke, undo)


def main() -> None:
    for network in NETWORKS.values():
        network.download()
    rows = []
    with sync_playwright() as playwright, serving() as (url, _):
        browser = launch_chromium(playwright)
        # The first round is left out, because the server is still warming up.
        for features in FEATURES.default, *FEATURES.choices:
            visitor = Visitor(browser, f"{url}/cut_out?sample=coffee&features={features}")
            times = [stroke_time(visitor, brush) for brush in ("background", "foreground")]
            visitor.press("Start correcting")
            times.append(stroke_time(visitor, "foreground"))
            rows.append([features, *(f"{time:.0f}" for time in times)])
            visitor.context.close()
    print_table(["Median ms", "Background stroke", "Foreground stroke", "Correction"], rows[1:])


if __name__ == "__main__":
    main()
