"""Bringing the `project.json` of an earlier format version up to the present one."""

from collections.abc import Callable
from typing import Any

from segmentation.errors import SegmentationError

FORMAT_VERSION = 2
Description = dict[str, Any]


def _from_version_1(old: Description) -> Description:
    """Version 1 had no marks. Its `scribbles.png` differs from none, and so becomes a layer."""
    all_settings = [old["settings"], *old["other_settings"]]
    boxes = [settings["box"] for settings in all_settings if settings.get("box")]
    return {
        "format_version": 2,
        "settings": old["settings"],
        "other_settings": old["other_settings"],
        "page": None,
        "experiment": {
            "title": "Project",
            "marks": [{"kind": "box", "corners": box} for box in boxes[:1]],
            "truth": {"kind": "layer", "file": "truth.png"} if old["has_truth"] else None,
            "max_side": old["max_side"],
            "values": {},
        },
    }


MIGRATIONS: dict[int, Callable[[Description], Description]] = {1: _from_version_1}


def migrated(description: Description) -> Description:
    while (version := description["format_version"]) != FORMAT_VERSION:
        if version not in MIGRATIONS:
            raise SegmentationError(
                f"The project has format version {version!r:.20}, and this release reads versions "
                f"1 to {FORMAT_VERSION}. Open it with a newer Segmentation Lab."
            )
        description = MIGRATIONS[version](description)
    return description
