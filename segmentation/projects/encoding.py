"""An experiment's parts as JSON, for the store and for project files.

A layer is too large for JSON. It becomes a PNG file of its own, which the JSON names.
"""

from collections.abc import Callable, Mapping
from dataclasses import asdict
from typing import Any

from segmentation.errors import SegmentationError
from segmentation.projects.marks import BoxMark, Layer, Mark, StartCorrecting, Stroke
from segmentation.projects.outlines import Outline, Polygon

Files = dict[str, bytes]
ReadLayer = Callable[[str, str], Layer]  # From a file's name, and "scribbles" or "truth".

MARK_KINDS: dict[str, type[Any]] = {
    "stroke": Stroke,
    "box": BoxMark,
    "start_correcting": StartCorrecting,
}


def encode_parts(parts: Mapping[str, Any], files: Files) -> dict[str, Any]:
    """Some or all of an experiment's fields, by name. Their layers are added to `files`."""
    encoded = dict(parts)
    if "marks" in parts:
        encoded["marks"] = [encode_mark(mark, files) for mark in parts["marks"]]
    if parts.get("truth"):
        encoded["truth"] = encode_truth(parts["truth"], files)
    return encoded


def decode_parts(encoded: Mapping[str, Any], read_layer: ReadLayer) -> dict[str, Any]:
    parts = {name: _with_tuples(value) for name, value in encoded.items()}
    if "values" in parts:
        parts["values"] = {key: _with_tuples(value) for key, value in parts["values"].items()}
    if "marks" in parts:
        parts["marks"] = tuple(decode_mark(mark, read_layer) for mark in parts["marks"])
    if parts.get("truth") is not None:
        parts["truth"] = decode_truth(parts["truth"], read_layer)
    return parts


def encode_truth(truth: Layer | Outline, files: Files) -> dict[str, Any]:
    if isinstance(truth, Outline):
        return {"kind": "outline", **asdict(truth)}
    return encode_mark(truth, files)


def decode_truth(encoded: Mapping[str, Any], read_layer: ReadLayer) -> Mark | Outline:
    if encoded["kind"] == "outline":
        polygons = tuple(Polygon(**polygon) for polygon in encoded["polygons"])
        return Outline(polygons, tuple(encoded["shape"]))
    return decode_mark(encoded, read_layer, role="truth")


def encode_mark(mark: Mark, files: Files) -> dict[str, Any]:
    if isinstance(mark, Layer):
        files[name := f"{mark.digest}.png"] = mark.png
        return {"kind": "layer", "file": name}
    kind = next(name for name, mark_type in MARK_KINDS.items() if isinstance(mark, mark_type))
    return {"kind": kind, **asdict(mark)}


def decode_mark(encoded: Mapping[str, Any], read_layer: ReadLayer, role: str = "scribbles") -> Mark:
    fields = dict(encoded)
    if (kind := fields.pop("kind")) == "layer":
        return read_layer(fields["file"], role)
    if kind not in MARK_KINDS or role == "truth":
        raise SegmentationError(
            f"The project has a mark of the unknown kind {kind!r:.40}. "
            "Open it with a newer Segmentation Lab."
        )
    return MARK_KINDS[kind](**fields)


def _with_tuples(value: Any) -> Any:
    return tuple(value) if isinstance(value, list) else value
