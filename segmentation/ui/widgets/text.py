"""Users' own text, made safe for a page or a file name."""

import re
from pathlib import PurePosixPath

WORD_JOINER = "\u2060"


def plain(text: object) -> str:
    """Text that Markdown shows as it is."""
    # Streamlit finds icons, emoji and links even through escapes, so an invisible mark splits them.
    unlinked = re.sub(
        r"(:(?=\S)|@|\bwww)", rf"\1{WORD_JOINER}", " ".join(str(text).split()), flags=re.I
    )
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", unlinked)


def download_name(picture_name: str, suffix: str) -> str:
    stem = re.sub(r"[^\w-]+", "_", PurePosixPath(picture_name).stem).strip("_-")[:80]
    return f"{stem.removesuffix('-project') or 'picture'}-{suffix}"
