"""Finding and fetching DINOv2's files. Only `download_model` ever uses the network."""

import os
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from tqdm import tqdm

from segmentation.errors import SegmentationError
from segmentation.progress import report

MODEL = "facebook/dinov2-small"
MODEL_MEGABYTES = 88
FILES = ("config.json", "model.safetensors")
FOLDER_VARIABLE = "SEGMENTATION_DINOV2"

HOW_TO_INSTALL = (
    "The DINOv2 features need PyTorch and Transformers. Install the `learned` extra "
    "(in a clone: pip install '.[learned]'), or use the colour features."
)


def is_installed() -> bool:
    """Whether the `learned` extra is there, without importing it."""
    return all(find_spec(name) for name in ("torch", "transformers", "huggingface_hub"))


def is_downloaded() -> bool:
    return is_installed() and _folder_on_disk() is not None


def model_folder() -> Path:
    """The folder that holds the model, which is downloaded first if it is not on disk."""
    download_model()
    folder = _folder_on_disk()
    assert folder is not None
    return folder


def download_model() -> None:
    """Fetch the model into Hugging Face's cache, with progress here and on the terminal."""
    if not is_installed():
        raise SegmentationError(HOW_TO_INSTALL)
    if is_downloaded():
        return
    if named := os.environ.get(FOLDER_VARIABLE):
        raise SegmentationError(
            f"{FOLDER_VARIABLE} names {named}, which lacks {' or '.join(FILES)}. "
            f"Copy them there from {MODEL}, or unset the variable to download them."
        )
    from huggingface_hub import hf_hub_download

    activity = f"Downloading {MODEL} ({MODEL_MEGABYTES} MB)"
    interruptions: list[BaseException] = []

    class ReportingBar(tqdm):
        def __init__(self, **options: Any) -> None:
            options.update(desc=activity, leave=False)
            super().__init__(**options)

        def update(self, n: float | None = 1) -> None:
            super().update(n or 0)
            try:
                report(activity, min(1, self.n / (MODEL_MEGABYTES * 1e6)))
            except BaseException as cancellation:
                interruptions.append(cancellation)
                raise

    report(activity, 0)
    try:
        for name in FILES:
            hf_hub_download(MODEL, name, tqdm_class=ReportingBar)
    except Exception as error:  # The hub, its HTTP client and the disk raise unrelated types.
        if interruptions:
            raise interruptions[0] from None
        raise SegmentationError(
            f"Cannot download {MODEL} ({type(error).__name__}). Check the network and the free "
            f"disk space, or set {FOLDER_VARIABLE} to a folder with its {' and '.join(FILES)}."
        ) from error


def _folder_on_disk() -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    if named := os.environ.get(FOLDER_VARIABLE):
        folder = Path(named).expanduser()
    elif isinstance(weights := try_to_load_from_cache(MODEL, FILES[-1]), str):
        folder = Path(weights).parent
    else:
        return None
    return folder if all((folder / name).is_file() for name in FILES) else None
