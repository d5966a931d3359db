"""Components whose browser halves are the files in `frontend/`."""

import base64
from pathlib import Path
from typing import Any

import streamlit as st

FRONTEND = Path(__file__).parent / "frontend"


def component(name: str) -> Any:
    """Register `name.js` with whichever of `name.html` and `name.css` it has."""
    parts: dict[str, Any] = {
        path.suffix[1:]: path.read_text("utf-8") for path in FRONTEND.glob(f"{name}.*")
    }
    return st.components.v2.component(name, **parts)


def data_url(content: bytes) -> str:
    kind = "png" if content.startswith(b"\x89PNG") else "jpeg"
    return f"data:image/{kind};base64,{base64.b64encode(content).decode()}"
