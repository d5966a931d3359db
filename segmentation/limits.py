"""Every size past which input is refused. The ranges of parameters are in `settings`."""

from segmentation.errors import SegmentationError

MAX_PIXELS = 100_000_000
MAX_CLASSES = 8
MAX_CLASS_NAME_LETTERS = 40
MAX_UPLOAD_MEGABYTES = 100
# A project holds its picture without loss, so it can be several times the size of the upload.
MAX_PROJECT_UPLOAD_MEGABYTES = 400
MAX_UNPACKED_PROJECT_BYTES = 2**30
MAX_PROJECT_JSON_BYTES = 2**27
# The app's working size. Python and the command line can work at any size up to MAX_PIXELS.
MAX_APP_WORKING_PIXELS = 25_000_000
MAX_ALL_PAIRS_PIXELS = 64 * 64  # Their dense affinity matrix takes 134 MB.
MAX_STROKE_POINTS = 20_000
MAX_DABS = 100  # Simulated corrections of one picture.
MAX_POLYGONS, MAX_OUTLINE_CORNERS = 100, 5000  # In the outline of a true mask.
MAX_SWEEP_CELLS = 100

MAX_ANSWERS_FILE_BYTES = 8 * 2**20  # Packed or unpacked. A real one has under 50 kB.
MAX_ANSWER_NUMBERS = 10_000  # For one input. The largest right answer has 324.
MAX_LESSON_BYTES = 2**19
MAX_DRAFT_STEPS = 100
MAX_ZIP_DEPTH = 3
MAX_INNER_ZIP_BYTES = 200 * 2**20

DEFAULT_MAX_SIDE = 640  # The app's working size, until the visitor chooses another.
UNDO_STEPS = 1000
MAX_JOURNAL_BYTES = 2**26  # The record of all changes to one experiment.
# These three hold only while other people can reach the app.
KEPT_DAYS = 30
MAX_VISITOR_BYTES = 2**30
MAX_STORE_BYTES = 50 * 2**30

# The server's memory.
CACHE_BYTES = 448 * 2**20
MAX_UNSAVED_BYTES = 2**30  # Work that the disk has refused.
HEAVY_JOBS_AT_ONCE = 2
LIGHT_JOB_PIXELS = 1_000_000  # Work on a larger picture is a heavy job.
MAX_WAITING_JOBS = 1000

# The sockets on which figures follow a drag. Past these limits, figures change on release.
MAX_PREVIEW_SOCKETS = 2000
MAX_PREVIEW_SOCKETS_EACH = 32  # For one visitor's tabs.
MAX_PREVIEW_REQUEST_BYTES = 2**20
MAX_PREVIEW_SECONDS = 1
COMMITS_AT_ONCE = 4


def check_pixel_count(height: int, width: int) -> None:
    if height * width > MAX_PIXELS:
        raise SegmentationError(
            f"The picture has {width} × {height} pixels, over the limit of "
            f"{MAX_PIXELS // 10**6} megapixels. Scale it down first."
        )
