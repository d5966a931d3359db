"""Every size past which input is refused. The ranges of parameters are in `settings`."""

from segmentation.errors import SegmentationError

MAX_PIXELS = 100_000_000
MAX_FILE_BYTES = 100 * 2**20
MAX_UNPACKED_PROJECT_BYTES = 2**30
MAX_STROKE_POINTS = 20_000
MAX_SWEEP_CELLS = 100


def check_pixel_count(height: int, width: int) -> None:
    if height * width > MAX_PIXELS:
        raise SegmentationError(
            f"The picture has {width} × {height} pixels, over the limit of "
            f"{MAX_PIXELS // 10**6} megapixels. Scale it down first."
        )
