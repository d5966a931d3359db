"""`python -m segmentation` is the `segmentation` command."""

import sys

from segmentation.cli import main

sys.exit(main())
