"""Every size past which input is refused. The ranges of parameters are in `settings`."""

from segmentation.errors import SegmentationError

MAX_PIXELS = 100_000_000
MAX_UPLOAD_MEGABYTES = 100
# A project holds its picture without loss, so it can be several times the size of the upload.
MAX_PROJECT_UPLOAD_MEGABYTES = 400
MAX_UNPACKED_PROJECT_BYTES = 2**30
MAX_PROJECT_JSON_BYTES = 2**16
MAX_STROKE_POINTS = 20_000
MAX_SWEEP_CELLS = 100


def check_pixel_count(height: int, width: int) -> None:
    if height * width > MAX_PIXELS:
        raise SegmentationError(
            f"The picture has {width} × {height} pixels, over the limit of "
            f"{MAX_PIXELS // 10**6} megapixels. Scale it down first."
        )
