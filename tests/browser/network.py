"""A slow network on loopback, which can also go down. The classroom benchmark uses it too."""

import asyncio
import threading
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

from tests.browser.driver import free_port


class Network:
    """Relays connections to `url`, and holds all data back for half of the round trip."""

    def __init__(self, url, round_trip):
        self.target, self.delay, self.port = urlsplit(url).port, round_trip / 2, free_port()
        self.url, self.is_down = f"http://127.0.0.1:{self.port}", False
        self.loop, self.writers = asyncio.new_event_loop(), set()

    def go_down(self):
        self.is_down = True
        self.loop.call_soon_threadsafe(lambda: [each.transport.abort() for each in self.writers])

    def come_back(self):
        self.is_down = False

    async def relay(self, reader, writer):
        with suppress(OSError):
            if not self.is_down:
                far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self.target)
                self.writers |= {writer, far_writer}
                await asyncio.gather(self.carry(reader, far_writer), self.carry(far_reader, writer))
                self.writers -= {writer, far_writer}
        writer.close()

    async def carry(self, reader, writer):
        arrivals = asyncio.Queue()

        async def deliver():
            while True:
                due, data = await arrivals.get()
                await asyncio.sleep(due - self.loop.time())
                if not data or writer.is_closing():
                    return writer.close()
                writer.write(data)

        delivering = asyncio.create_task(deliver())
        with suppress(OSError):
            while data := await reader.read(2**18):
                arrivals.put_nowait((self.loop.time() + self.delay, data))
        arrivals.put_nowait((self.loop.time() + self.delay, b""))
        await delivering


@contextmanager
def slow_network(url, round_trip=0.1):
    network = Network(url, round_trip)
    listening = asyncio.start_server(network.relay, "127.0.0.1", network.port, backlog=1000)
    threading.Thread(target=network.loop.run_forever, daemon=True).start()
    server = asyncio.run_coroutine_threadsafe(listening, network.loop).result()
    try:
        yield network
    finally:
        network.go_down()
        network.loop.call_soon_threadsafe(server.close)
