"""Links that carry a sample and settings. They never carry an upload, or access to one."""

from collections.abc import Mapping
from urllib.parse import urlencode

from segmentation.errors import SegmentationError
from segmentation.methods.registry import PARAMETERS
from segmentation.ui.state.document import Document
from segmentation.ui.state.opening import (
    FIRST_SAMPLE,
    SAMPLE_TITLES,
    sample_document,
    sample_values,
)
from segmentation.ui.state.page_parameters import PAGE_PARAMETERS

LINK_PARAMETERS = PARAMETERS | {parameter.key: parameter for parameter in PAGE_PARAMETERS}


def link_query(document: Document) -> str:
    """Only what differs from how the sample opens, so that links stay short."""
    usual = {key: parameter.default for key, parameter in LINK_PARAMETERS.items()}
    usual |= sample_values(document.sample)
    changed = {key: value for key, value in document.values.items() if value != usual[key]}
    return urlencode({"sample": document.sample or FIRST_SAMPLE, **changed})


def linked_document(query: Mapping[str, str]) -> tuple[Document | None, list[str]]:
    """The experiment that a link describes, if it does, and what had to be passed over."""
    # Mail programs and learning platforms add parameters of their own, which are no mistake.
    texts = {key: text for key, text in query.items() if key in LINK_PARAMETERS}
    if not texts and "sample" not in query:
        return None, []
    problems, sample = [], query.get("sample", FIRST_SAMPLE)
    if sample not in SAMPLE_TITLES:
        problems.append(f"The link names the unknown sample {sample!r:.40}, so the first is shown.")
        sample = FIRST_SAMPLE
    document = sample_document(sample)
    for key, text in texts.items():
        try:
            document.values[key] = LINK_PARAMETERS[key].parse(text, key)
        except SegmentationError as error:
            problems.append(f"In the link, {error} The usual value is used instead.")
    return document, problems
