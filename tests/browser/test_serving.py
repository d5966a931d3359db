"""Who may connect, how long the cookie lasts, and what happens at the start."""

import os
import sys
import time

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from segmentation.ui.state.visitors import COOKIE
from tests.browser.driver import Visitor, serving


def open_socket(url, origin):
    with connect(f"{url.replace('http', 'ws')}/_stcore/stream", origin=origin, proxy=None):
        pass


def cookie_of(visitor):
    (cookie,) = (each for each in visitor.context.cookies() if each["name"] == COOKIE)
    assert cookie["httpOnly"]
    return cookie["value"], cookie["expires"] > time.time() + 300 * 24 * 3600


def test_on_ones_own_machine_the_cookie_lasts_and_no_other_site_can_connect(visit, url):
    assert cookie_of(visit())[1]
    open_socket(url, url)
    for origin in "http://localhost:1", "https://lab.example", "null":
        with pytest.raises(InvalidStatus, match="403"):
            open_socket(url, origin)


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in for a browser is a shell script")
def test_the_app_behind_a_named_proxy_and_a_base_path(browser, tmp_path):
    (opener := tmp_path / "opener").write_text(f'#!/bin/sh\necho "$1" > "{tmp_path}/opened"\n')
    opener.chmod(0o700)
    command = sys.executable, "-m", "segmentation", "--proxy-name", "lab.example", "--port"
    env = os.environ | {"BROWSER": str(opener), "STREAMLIT_SERVER_BASE_URL_PATH": "lab1"}
    with (tmp_path / "log").open("w") as log, serving(command, env=env, stderr=log) as (url, _):
        open_socket(url, "https://lab.example:8443")
        with pytest.raises(InvalidStatus, match="403"):
            open_socket(url, "https://other.example")

        visitor = Visitor(browser, url)
        assert visitor.download("Mask").startswith(b"\x89PNG")
        visitor.stage.hover()
        visitor.page.mouse.down()
        visitor.stage.hover(position={"x": 9, "y": 9})
        is_previewing = "(stage) => stage.closest('[data-module]').mounted.drawn.isDraft"
        visitor.page.wait_for_function(is_previewing, arg=visitor.stage.element_handle())
        visitor.page.mouse.up()
        visitor.settle()
        secret, lasts = cookie_of(visitor)
        visitor.press("Your work")
        fold = visitor.page.get_by_test_id("stPopoverBody")
        assert (
            not lasts
            and "close the browser" in fold.inner_text()
            and "30 days" in fold.inner_text()
        )
        for expected in True, False:
            with visitor.page.expect_response("**/lab/cookie"):
                fold.get_by_text("Keep my work on this device").click()
            visitor.settle()
            assert cookie_of(visitor) == (secret, expected)
        visitor.context.close()
    assert (tmp_path / "opened").read_text().strip() == url
    assert all(text in (tmp_path / "log").read_text() for text in ("other.example", "--proxy-name"))
