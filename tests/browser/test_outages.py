"""A slow network that goes down, a server that is killed, and a disk that takes nothing."""

import io
import os
from contextlib import ExitStack

import pytest

from segmentation import load_project
from tests.browser.driver import Visitor, decode, free_port, serving
from tests.browser.network import slow_network
from tests.browser.work import FILE, experiment_of, screen, work_on_an_upload

CONNECTED = ".stApp[data-test-connection-state=CONNECTED]"
# A session is dropped two minutes after its socket. Here that takes a second.
FORGETFUL = os.environ | {"STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": "1"}


@pytest.fixture(scope="module")
def network(browser):
    with serving(env=FORGETFUL) as (url, _), slow_network(url) as slow:
        yield slow


@pytest.fixture
def visitor(browser, network):
    visitor = Visitor(browser, network.url)
    yield visitor
    visitor.context.close()


def sleep_through_the_session(visitor, network, meanwhile=lambda: None):
    network.go_down()
    meanwhile()
    visitor.page.locator(CONNECTED).wait_for(state="detached")
    visitor.page.wait_for_timeout(1500)
    network.come_back()
    visitor.page.locator(CONNECTED).wait_for()
    visitor.settle()


def test_everything_works_after_a_long_time_offline(visitor, network):
    work_on_an_upload(visitor)
    sleep_through_the_session(visitor, network, lambda: visitor.drag((0.9, 0.9)))
    assert visitor.scribbles[432, 576] == 2
    sleep_through_the_session(visitor, network)
    assert decode(visitor.download("Mask")).shape == (600, 800)
    before = visitor.shows
    visitor.go("Graph cut")
    visitor.slide("λ₂", 0.9)
    visitor.settle()
    assert visitor.shows != before
    visitor.go("Start")
    sleep_through_the_session(visitor, network)
    visitor.upload("Upload a picture", "second.png", FILE)
    assert experiment_of(visitor).title == "second.png"


def test_every_download_has_the_last_stroke_while_a_classmate_draws(visitor, browser, network):
    classmate = Visitor(browser, f"{network.url}/?sample=noise")
    classmate.page.evaluate(
        """setInterval(() => segmentationOutbox.send({kind: "background", width: 0.02,
            points: [[Math.random(), 0.1]],
            document: sessionStorage["segmentation-document"]}), 250)"""
    )
    for number in range(25):
        visitor.drag((0.02 + number / 26, 0.95))
        saved = load_project(io.BytesIO(visitor.download("Project")))
        assert len(saved.experiment.marks) == number + 2
    assert len(experiment_of(classmate).marks) > 10
    classmate.context.close()


def test_an_open_tab_goes_on_after_the_server_is_killed(browser, tmp_path):
    options = {"port": free_port(), "data": tmp_path}
    with ExitStack() as first:
        url, _ = first.enter_context(serving(**options))
        with slow_network(url) as network:
            visitor = Visitor(browser, network.url)
            work_on_an_upload(visitor)
            before, experiment = screen(visitor), experiment_of(visitor)
            first.close()
            with serving(**options):
                visitor.page.locator(CONNECTED).wait_for()
                visitor.settle()
                assert (
                    load_project(io.BytesIO(visitor.download("Project"))).experiment == experiment
                )
                visitor.press("Undo")
                visitor.press("Redo")
                assert screen(visitor) == before
            visitor.context.close()


def test_a_disk_that_takes_nothing_gives_a_message_and_the_app_goes_on(browser, tmp_path):
    (obstacle := tmp_path / "data").write_text("A file, where the folder should be.")
    with serving(data=obstacle) as (url, _):
        visitor = Visitor(browser, url)
        work_on_an_upload(visitor)
        before = screen(visitor)
        visitor.open(url)
        assert "not being saved" in visitor.text and screen(visitor) == before
        obstacle.unlink()
        visitor.open(url)
        assert "not being saved" not in visitor.text and screen(visitor) == before
        assert [path.read_bytes() for path in obstacle.rglob("picture")] == [FILE]
        visitor.context.close()
