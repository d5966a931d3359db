"""A visitor without a browser, who speaks Streamlit's protocol. Thirty fit beside the server."""

import json
import secrets
import time
from typing import Any

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect


class RemoteVisitor:
    def __init__(self, url: str, page: str) -> None:
        self.url, self.page = url, page
        stream = f"{url.replace('http', 'ws')}/_stcore/stream"
        self.socket = connect(stream, max_size=None, proxy=None).__enter__()
        self.widgets: dict[str, dict[str, Any]] = {}
        self.ids: dict[str, str] = {}  # By a component's name or a slider's label.
        self.canvas: dict[str, Any] = {}
        self.rerun()
        self.act("tab_secret", json_value=json.dumps({"secret": secrets.token_hex(16)}))

    def draw(self, event: dict[str, Any]) -> float:
        events = [event | {"document": self.canvas["document"]}]
        return self.act("canvas", json_value=json.dumps({"events": events}))

    def slide(self, label: str, value: float) -> float:
        return self.act(label, string_array_value={"data": [f"{value:g}"]})

    def act(self, name: str, **value: Any) -> float:
        self.widgets[self.ids[name]] = value
        return self.rerun()

    def rerun(self) -> float:
        """Receive the whole page. Returns the seconds until the mask came."""
        states = {"widgets": [{"id": id_, **value} for id_, value in self.widgets.items()]}
        request: Any = {"page_name": self.page, "widget_states": states}
        start, took = time.perf_counter(), float("nan")
        self.socket.send(BackMsg(rerun_script=request).SerializeToString())
        while True:
            message = ForwardMsg.FromString(self.socket.recv(timeout=60, decode=False))
            if message.HasField("script_finished"):
                return took
            element = message.delta.new_element
            if element.HasField("exception"):
                raise RuntimeError(f"{self.page} showed an exception")
            if element.HasField("slider"):
                self.ids[element.slider.label] = element.slider.id
            if name := element.bidi_component.component_name:
                self.ids[name] = element.bidi_component.id
            if name == "canvas":
                took = time.perf_counter() - start
                self.canvas = json.loads(element.bidi_component.json)
