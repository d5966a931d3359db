"""A visitor without a browser, who speaks Streamlit's protocol. A hundred fit beside the server."""

import json
import secrets
import time
from http.cookiejar import CookieJar
from typing import Any
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect

PATIENCE_SECONDS = 300


class RemoteVisitor:
    def __init__(self, url: str) -> None:
        self.url, self.page, self.query, cookies = url, "", "", CookieJar()
        self.http = build_opener(ProxyHandler({}), HTTPCookieProcessor(cookies))
        self.http.open(url, timeout=PATIENCE_SECONDS).close()
        self.socket = connect(
            f"{url.replace('http', 'ws')}/_stcore/stream",
            additional_headers={"Cookie": "; ".join(f"{c.name}={c.value}" for c in cookies)},
            max_size=None,
            proxy=None,
            open_timeout=PATIENCE_SECONDS,
            ping_interval=None,
        ).__enter__()
        self.document = self.tab_id = ""
        self.has_canvas = False
        self.widgets: list[dict[str, Any]] = []
        self.cached: set[str] = set()  # Large messages, which a browser also asks for only once.

    def open(self, page: str, query: str = "") -> None:
        self.page, self.query, self.has_canvas = page, query, False
        self._rerun()
        self._read_until(None)

    def act(self, event: dict[str, Any]) -> float:
        """Send a stroke or a slider move. Returns the seconds until the canvas shows its result."""
        event = event | {"id": secrets.token_hex(8), "document": self.document}
        message = {"message": {"events": [event], "document": self.document}}
        self.widgets = [{"id": self.tab_id, "json_value": json.dumps(message)}]
        start = time.perf_counter()
        self._rerun()
        self._read_until(event["id"])
        return time.perf_counter() - start

    def finish_page(self) -> None:
        self._read_until(None)

    def download(self, name: str) -> bytes:
        address = f"{self.url}/lab/download/{self.document}/{name}?method=graphcut"
        with self.http.open(address, timeout=PATIENCE_SECONDS) as response:
            return response.read()

    def _rerun(self) -> None:
        request: Any = {
            "page_name": self.page,
            "query_string": self.query,
            "widget_states": {"widgets": self.widgets},
            "cached_message_hashes": self.cached,
        }
        self.socket.send(BackMsg(rerun_script=request).SerializeToString())

    def _read_until(self, event_id: str | None) -> None:
        """Until the canvas confirms that event, or else until the page is complete."""
        while True:
            message = ForwardMsg.FromString(self.socket.recv(PATIENCE_SECONDS, decode=False))
            element = message.delta.new_element
            component = element.bidi_component
            if element.HasField("exception") or element.alert.format == element.alert.ERROR:
                raise RuntimeError(f"/{self.page} showed an error: {element}")
            if component.component_name == "tab":
                self.tab_id, self.document = component.id, json.loads(component.json)["document"]
            elif component.component_name == "canvas":
                self.has_canvas = True
                if event_id and event_id in component.json:
                    return
            elif message.metadata.cacheable:
                self.cached.add(message.hash)
            is_complete = message.script_finished == ForwardMsg.FINISHED_SUCCESSFULLY
            if event_id is None and message.HasField("script_finished") and is_complete:
                return
