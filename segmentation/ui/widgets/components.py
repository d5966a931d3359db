"""Components whose browser halves are the files in `frontend/`."""

import base64
from collections import defaultdict
from pathlib import Path
from typing import Any

import streamlit as st

FRONTEND = Path(__file__).parent / "frontend"


def component(name: str, *shared_files: str, **options: Any) -> Any:
    """Register `name.js` with whichever of `name.html` and `name.css` it has.

    Scripts and styles that several components use, such as `outbox.js`, are put in front.
    """
    parts: dict[str, Any] = defaultdict(str)
    for path in *(FRONTEND / each for each in shared_files), *FRONTEND.glob(f"{name}.*"):
        parts[path.suffix[1:]] += path.read_text("utf-8")
    return st.components.v2.component(name, **parts, **options)


def data_url(content: bytes) -> str:
    kind = "png" if content.startswith(b"\x89PNG") else "jpeg"
    return f"data:image/{kind};base64,{base64.b64encode(content).decode()}"
