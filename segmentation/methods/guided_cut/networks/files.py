"""Finding and fetching a network's files. Only `Network.download` ever uses the internet."""

import os
import sys
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from tqdm import tqdm

from segmentation.errors import SegmentationError
from segmentation.progress import report

FILES = ("config.json", "model.safetensors")

NOT_INSTALLED = "The neural networks need PyTorch and Transformers, which are the `learned` extra."
# A bare `pip` is another Python's, unless the virtual environment has been activated.
_PYTHON = f'"{sys.executable}"' if " " in sys.executable else sys.executable
HOW_TO_INSTALL = (
    f'{NOT_INSTALLED} Install them with `{_PYTHON} -m pip install "torch>=2.5" "transformers>=5"`, '
    "or use the colour features."
)


def is_installed() -> bool:
    """Whether the `learned` extra is there, without importing it."""
    return all(find_spec(name) for name in ("torch", "transformers", "huggingface_hub"))


@dataclass(frozen=True)
class Network:
    title: str
    description: str
    repository: str  # On Hugging Face.
    megabytes: int
    variable: str  # The environment variable that can name a folder with the files.
    architecture: str  # Its class in Transformers.

    def is_downloaded(self) -> bool:
        return is_installed() and self._folder_on_disk() is not None

    def folder(self) -> Path:
        """The folder that holds the model, which is downloaded first if it is not on disk."""
        self.download()
        folder = self._folder_on_disk()
        assert folder is not None
        return folder

    def download(self) -> None:
        """Fetch the model into Hugging Face's cache, with progress here and on the terminal."""
        if not is_installed():
            raise SegmentationError(HOW_TO_INSTALL)
        if self.is_downloaded():
            return
        if named := os.environ.get(self.variable):
            raise SegmentationError(
                f"{self.variable} names {named}, which lacks {' or '.join(FILES)}. "
                f"Copy them there from {self.repository}, or unset the variable to download them."
            )
        from huggingface_hub import hf_hub_download

        activity, size = f"Downloading {self.repository} ({self.megabytes} MB)", self.megabytes
        interruptions: list[BaseException] = []

        class ReportingBar(tqdm):
            def __init__(self, **options: Any) -> None:
                options.update(desc=activity, leave=False)
                super().__init__(**options)

            def update(self, n: float | None = 1) -> None:
                super().update(n or 0)
                try:
                    report(activity, min(1, self.n / (size * 1e6)))
                except BaseException as cancellation:
                    interruptions.append(cancellation)
                    raise

        report(activity, 0)
        try:
            for name in FILES:
                hf_hub_download(self.repository, name, tqdm_class=ReportingBar)
        except Exception as error:  # The hub, its HTTP client and the disk raise unrelated types.
            if interruptions:
                raise interruptions[0] from None
            raise SegmentationError(
                f"Cannot download {self.repository} ({type(error).__name__}). Check the network "
                f"and the free disk space, or set {self.variable} to a folder with its "
                f"{' and '.join(FILES)}."
            ) from error

    def _folder_on_disk(self) -> Path | None:
        from huggingface_hub import try_to_load_from_cache

        if named := os.environ.get(self.variable):
            folder = Path(named).expanduser()
        elif isinstance(weights := try_to_load_from_cache(self.repository, FILES[-1]), str):
            folder = Path(weights).parent
        else:
            return None
        return folder if all((folder / name).is_file() for name in FILES) else None


DINOV2 = Network(
    "DINOv2",
    "DINOv2 is a neural network that describes what each small patch of a picture shows, so "
    "the parts of one object look alike to it even when their colours differ.",
    "facebook/dinov2-small",
    88,
    "SEGMENTATION_DINOV2",
    "Dinov2Model",
)
SAM2 = Network(
    "Segment Anything 2",
    "Segment Anything 2 is a neural network that was trained to outline the object under a few "
    "points. It proposes several masks, and your strokes choose one.",
    "facebook/sam2.1-hiera-tiny",
    156,
    "SEGMENTATION_SAM2",
    "Sam2Model",
)
NETWORKS = {"dinov2": DINOV2, "sam2": SAM2}  # By the guided cut's `features`.
