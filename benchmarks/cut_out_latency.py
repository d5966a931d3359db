"""From the end of a stroke on Cut out to its mask on screen, once any features are computed.

python -m benchmarks.cut_out_latency
"""

from playwright.sync_api import sync_playwright

from benchmarks.latency import stroke_time
from benchmarks.timing import print_table
from segmentation.methods.guided_cut.networks.files import NETWORKS
from segmentation.methods.guided_cut.settings import FEATURES
from tests.browser.driver import Visitor, launch_chromium, serving


def main() -> None:
    for network in NETWORKS.values():
        network.download()
    rows = []
    with sync_playwright() as playwright, serving() as (url, _):
        browser = launch_chromium(playwright)
        for features in FEATURES.choices:
            visitor = Visitor(browser, f"{url}/cut_out?sample=coffee&features={features}")
            times = [stroke_time(visitor, tool=brush) for brush in ("background", "foreground")]
            visitor.press("Start correcting")
            times.append(stroke_time(visitor, tool="foreground"))
            rows.append([features, *(f"{time:.0f}" for time in times)])
            visitor.context.close()
    print_table(["Median ms", "Background stroke", "Foreground stroke", "Correction"], rows)


if __name__ == "__main__":
    main()
