"""The socket on which figures follow a drag."""

import base64
import threading
import time
import zlib

import numpy as np
import pytest
from starlette.applications import Starlette
from starlette.testclient import TestClient
from starlette.websockets import WebSocketDisconnect

from segmentation import GraphCut, limits, segment
from segmentation.progress import report
from segmentation.ui.server.middleware import MIDDLEWARE
from segmentation.ui.server.routes import routes
from segmentation.ui.state.moments import name_call
from segmentation.ui.state.visitors import COOKIE, new_secret, workspace_of
from segmentation.ui.widgets.live_data import labelling
from segmentation.workflows.samples import load_photograph
from tests.ui.actions import from_disk

CAT = load_photograph("cat")
LABELS = name_call(labelling, GraphCut)
STROKE = {"kind": "foreground", "points": [[0.9, 0.9], [0.9, 0.5]], "width": 0.03}
has_started = threading.Event()


def endless(moment):
    has_started.set()
    while True:
        report("Working")
        time.sleep(0.001)


@pytest.fixture
def client():
    with TestClient(Starlette(routes=routes(), middleware=MIDDLEWARE)) as client:
        yield client


class Tab:
    def __init__(self, client):
        self.client, self.secret = client, new_secret()
        self.document = workspace_of(self.secret).on_sample("cat")

    def connect(self, **headers):
        headers = {"cookie": f"{COOKIE}={self.secret}", **headers}
        return self.client.websocket_connect("ws://localhost/lab/previews", headers=headers)

    def request(self, **move):
        return {"number": 1, "document": self.document.id, "figures": [LABELS], **move}

    def ask(self, **move):
        with self.connect() as socket:
            socket.send_json(self.request(**move))
            return socket.receive_json()

    def event(self, id_, **event):
        return {"id": id_, "document": self.document.id, **event}


def labels_in(answer):
    labels = answer["figures"][LABELS]["labels"]
    content = zlib.decompress(base64.b64decode(labels["packed"]))
    return np.frombuffer(content, np.uint8).reshape(labels["height"], labels["width"])


def test_a_preview_changes_nothing_and_equals_its_commit(client):
    tab = Tab(client)
    expected = segment(CAT.pixels, CAT.scribbles, GraphCut(lambda1=0, lambda2=0.3)).labels
    values = {"lambda1": 0, "lambda2": 0.3}
    np.testing.assert_array_equal(labels_in(tab.ask(values=values)), expected)
    previewed = labels_in(tab.ask(stroke=STROKE))
    assert not tab.document.history.done
    np.testing.assert_array_equal(labels_in(tab.ask(events=[tab.event("a", **STROKE)])), previewed)
    drawn = from_disk(tab.document).scene.scribbles
    np.testing.assert_array_equal(previewed, segment(CAT.pixels, drawn).labels)
    events = [tab.event("b", kind="undo"), tab.event("c", kind="set", values=values)]
    np.testing.assert_array_equal(labels_in(tab.ask(events=events)), expected)


def test_an_event_that_changed_nothing_changes_nothing_when_it_is_sent_again(client):
    tab = Tab(client)
    events = [tab.event(str(n), kind="set", values={"lambda2": n}) for n in (45, 7)]
    for _ in range(2):
        assert "lambda2=7.0" in tab.ask(events=events)["figures"][LABELS]["shows"]


def test_a_preview_gives_way_to_a_commit_and_ends_in_any_case(client, monkeypatch):
    dragger, other = Tab(client), Tab(client)
    monkeypatch.setattr(limits, "MAX_PREVIEW_SECONDS", 30)
    slow = {"values": {"lambda2": 1}, "figures": [name_call(endless)]}
    with dragger.connect() as socket:
        socket.send_json(dragger.request(**slow))
        assert has_started.wait(30)
        assert other.ask(events=[other.event("a", **STROKE)])["confirmed"] == ["a"]
        assert socket.receive_json()["dropped"] == "busy"
    monkeypatch.setattr(limits, "MAX_PREVIEW_SECONDS", 0.01)
    assert dragger.ask(**slow)["dropped"] == "slow"


@pytest.mark.parametrize(
    "move",
    [
        {"values": {"lambda2": -1}},
        {"values": {"unknown": 1}},
        {"stroke": {"kind": "foreground", "points": "here"}},
        {"stroke": 3},
        {"pointer": [float("nan"), 0]},
        {"document": None},
    ],
)
def test_a_bad_move_is_refused(client, move):
    assert Tab(client).ask(**move) == {"number": 1, "dropped": "refused"}


def test_only_a_visitors_own_pages_and_pictures_are_served(client, monkeypatch):
    tab, other = Tab(client), Tab(client)
    assert tab.ask(document=other.document.id)["dropped"] == "refused"
    assert tab.ask(figures=["not.a.figure"])["figures"] == {}
    for headers in {"cookie": ""}, {"origin": "https://other.example"}:
        with pytest.raises(WebSocketDisconnect), tab.connect(**headers):
            pass
    monkeypatch.setattr(limits, "MAX_PREVIEW_SOCKETS_EACH", 1)
    with tab.connect(), other.connect(), pytest.raises(WebSocketDisconnect), tab.connect():
        pass
    with pytest.raises(WebSocketDisconnect):
        tab.ask(padding=" " * limits.MAX_PREVIEW_REQUEST_BYTES)
