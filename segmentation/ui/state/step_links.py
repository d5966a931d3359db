"""What a step's link names. Reading it decodes no picture, and fetches nothing."""

from pathlib import PurePosixPath
from typing import NamedTuple
from urllib.parse import parse_qsl, unquote, urlsplit

from segmentation.errors import SegmentationError
from segmentation.io.datasets import composed
from segmentation.ui.navigation import TITLES
from segmentation.ui.state.links import link_part
from segmentation.ui.state.presenting import PRESENT
from segmentation.ui.state.samples import SAMPLES

STEP_PAGES = TITLES.keys() - {"lesson", "build_a_lesson"}


class Address(NamedTuple):
    page: str
    query: dict[str, str]

    @property
    def problems(self) -> list[str]:
        unknown = self.query.keys() - link_part(self.query).keys() - {PRESENT}
        return [f"There is no setting called {name:.40}." for name in sorted(unknown)]


def read_link(target: str) -> Address | str:
    """An address in the app, or the path of a project file inside the course."""
    try:
        parts = urlsplit(target)
    except ValueError:
        raise SegmentationError(f"The link {target:.80} is not an address.") from None
    path = PurePosixPath(composed(unquote(parts.path)).replace("\\", "/"))
    if path.suffix.lower() == ".zip" and not parts.netloc:
        return path.as_posix().lstrip("/")
    page, query = path.name or "start", dict(parse_qsl(parts.query))
    # An address copied from the app has a server's name, which may since have changed.
    is_another_site = parts.scheme and not path.name and "sample" not in query
    if page not in STEP_PAGES or is_another_site:
        raise SegmentationError(
            f"The step's first link, {unquote(target):.80}, is neither a page of this app, such as "
            "/graph_cut?sample=coffee, nor a project file in the course's folder."
        )
    if "sample" in query:
        query["sample"] = composed(query["sample"])
        if query["sample"] not in SAMPLES:
            raise SegmentationError(f"There is no sample called {query['sample']:.80}.")
    return Address(page, query)
