import tomllib

import pytest

from segmentation import limits
from segmentation.locations import APP_FOLDER
from segmentation.ui.widgets.text import download_name


@pytest.mark.parametrize(
    ("name", "stem"),
    [
        ("![x](y) **b** <i>.png", "x_y_b_i"),
        ("=1+1.png", "1_1"),
        ("../../a\r\n.png", "a"),
        ("kočka.jpg", "kočka"),
        ("+.png", "picture"),
    ],
)
def test_download_names_are_plain(name, stem):
    assert download_name(name, "mask.png") == f"{stem}-mask.png"


def test_the_servers_upload_limit_is_the_stated_one():
    config = tomllib.loads((APP_FOLDER / ".streamlit/config.toml").read_text())
    assert config["server"]["maxUploadSize"] == limits.MAX_PROJECT_UPLOAD_MEGABYTES
