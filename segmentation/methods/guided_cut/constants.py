"""Every number that tunes the guided cut and the corrections.

`WEIGHTS` are fitted: `python -m benchmarks.cue_weights DATA_FOLDER` writes them all. The rest were
chosen by trying a few values of each on grabcut50 and cluttered34. A length is a share of
√(the picture's area), so that nothing depends on the picture's size.
"""

import json
from pathlib import Path

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
WEIGHTS: dict[str, dict[str, float]] = json.loads(WEIGHTS_FILE.read_text("utf-8"))

# Colour
CUE_PIXELS = 20_000  # Cues are smooth, so a small copy of the picture is enough for them.
LAB_WEIGHTS = (0.5, 1, 1)  # Shadows change lightness within one object, so it counts for less.
BIN_WIDTHS = (8, 4, 4)  # Of the Lab histograms.
BIN_BLUR, LEAST_DENSITY = 0.8, 1e-4  # The blur is in bins.
PLACE_WEIGHT = 24  # Crossing the picture counts as much as this difference in colour.
ALIKE, UNLIKE = 2, 10  # Colours that are this close count as the same, and as clearly different.
SEED_SAMPLES = 80  # Of each kind of stroke, and of the border.
BORDER_DOUBT = 4  # Added to a distance from the border, since the object may run off the picture.
FOREGROUND_SHARE = 0.5  # An object has many colours that its strokes miss.

# Texture
TEXTURE_PIXELS = 180_000  # A finer copy, since reducing averages away fur and grass.
ROUGHNESS_BLUR, LIGHTNESS_BLUR = 1.2, 2  # In cells.
TEXTURE_SCALES = (0.5, 0.25, 20)  # They make its three features suit the bins of Lab.
TEXTURE_SHARE = 0.5  # Of its histograms' log-odds, beside colour's.
ROUGHNESS_CONTRAST = 0.5

# The layout of the strokes
LEAST_GAP, LEAST_LENGTH = 0.01, 0.06
NEARBY = 0.2  # Pixels this near to a foreground stroke, in `Seeds.scale`, are samples of it.
STROKE_SAMPLES = 20  # A pixel of a background stroke counts as this many samples.
TOUCHING = 0.01  # The least clearance.
USUAL_CLEARANCE, MOST_CLEARANCE = 0.22, 0.8  # The second is in log-odds.
LOOSENESS_LIMITS = (0.15, 0.65)  # From strokes that hug the object to strokes that leave room.
USUAL_GAP, ROOM_LIMITS = 0.35, (-1.15, 0.45)
CLEARANCE_PRIOR = 2  # Its weight where a walk ends, beside colour and nearness, which weigh 1.
BOX_MARGIN = 0.15  # As a share of the box's sides. Beyond it the picture is a background stroke.

# Random walks
SEED_PULL, BORDER_PULL = 100.0, 2e-3
LONG_LEAK, SHORT_LEAK = 2e-4, 2e-3  # A walk goes about 1 / √leak cells.
CONTRAST = 5  # A link across a typical edge is e^CONTRAST times weaker than one in a flat area.
LOCAL_SHARE, LOCAL_CELLS = 0.5, 11  # "Typical" is partly judged nearby, so texture is no wall.
LAB_BLUR, ODDS_BLUR = 0.6, 0.7  # In cells.
ODDS_CONTRAST = 3  # A step of 1 in log-odds is an edge like this difference in colour.
WEAKEST_LINK = 3e-5
LEAST_CHANCE = 0.01  # No cue may be certain.

# DINOv2
PATCHES = 48  # Along the longer side.
PATCH_REACH = 4  # In patches. Long links let a walk step over a fence or a strap.
TEMPERATURE = 0.06  # A link weakens by a factor of e each time that the cosine falls this much.
WEAKEST_PATCH_LINK = 1e-6
PATCH_BORDER_PULLS = (1e-3, 2e-2)  # With background strokes all round, and all on one side.
RIDGE, PROBE_ODDS = 0.5, 3  # The linear probe's penalty, and its target on a foreground stroke.
PRIOR_SHARE = 0.5  # Of colour and layout, where the walk that spreads a network's opinion ends.

# Segment Anything 2
PROMPT_SIZES = (2, 8)  # Points in each prompt. Points on the background make its masks worse.
TOLERATED_SHARE = 0.2  # A mask that gets more of the strokes wrong than this is hardly trusted.

# The cuts. Each λ₂ is for pixels of the small copy's size.
COMPONENTS = 5
COLOUR_WEIGHT = 1.5
ROUGH_LAMBDA2, FINAL_LAMBDA2 = 1.2, 2.4
LAMBDA1_SHARE = 0.05
MOST_ZOOM = 6  # Heavier edges would slow the cut of a large picture.

# More than two classes. These were chosen on the BSDS regions of `benchmarks/class_data.py`.
CLASS_NEARBY_SHARE = 0.03  # A pixel near a stroke counts as this much of a sample.
CLASS_ROUGHNESS_CONTRAST = 1.5
CLASS_LEAK, CLASS_LEAST_CHANCE = 5e-5, 0.003
CLASS_LOOKS_PRIOR, CLASS_SEED_PRIOR, CLASS_SIZE_PRIOR = 0.5, 4, 0.7  # Where a walk ends.
CLASS_PLACE_WEIGHT = 50
SURROUNDINGS_BLUR, SURROUNDINGS_WEIGHT = 2, 2.5  # The blur is in cells.
CLASS_NETWORK_WEIGHT = 0.5

# Corrections
CORRECTION_PIXELS = 8000
CORRECTION_NEAR = 0.014  # Lengths below this count as the same.
REACH_PER_DEPTH, REACH_PER_SIZE = 6, 0.5  # The window's margin round the stroke.
CORRECTION_CONTRAST = 3.5
CORRECTION_LAMBDA2 = 3.5
LARGE_REMOVAL = 0.08  # As a share of the object.
REMOVAL_DOUBT = 1.3  # The further log-odds that a large removal needs.
