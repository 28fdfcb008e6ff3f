"""A loopback proxy that behaves as a slower network, for every connection that goes through it."""

import collections
import contextlib
import queue
import socket
import threading
import time
from dataclasses import dataclass

SEGMENT = 1448
SEGMENT_HEADERS = 52
FIRST_WINDOW = 10 * SEGMENT


@dataclass
class Traffic:
    """One connection's bytes, without those of TCP and IP."""

    up: int = 0
    down: int = 0
    websocket: bool = False


class Wire:
    """One direction, whose rate all connections share."""

    def __init__(self, bits_a_second: float) -> None:
        self.bits_a_second = bits_a_second
        self.free_at = 0.0
        self.lock = threading.Lock()

    def sent_at(self, size: int) -> float:
        with self.lock:
            seconds = 8 * (size + SEGMENT_HEADERS) / self.bits_a_second
            self.free_at = max(self.free_at, time.monotonic()) + seconds
            return self.free_at


def sleep_until(moment: float) -> None:
    time.sleep(max(moment - time.monotonic(), 0))


class ShapedLink:
    """Each connection costs a round trip to set up, and starts slowly, as TCP does. Nothing is lost."""

    def __init__(self, server_port: int, round_trip: float, bits_a_second: float = 10e6) -> None:
        self.server_port = server_port
        self.round_trip = round_trip
        self.traffic: list[Traffic] = []
        self.up, self.down = Wire(bits_a_second), Wire(bits_a_second)
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port: int = self.listener.getsockname()[1]
        self.sockets = [self.listener]
        threading.Thread(target=self.accept, daemon=True).start()

    def url(self, path: str) -> str:
        return f"http://127.0.0.1:{self.port}{path}"

    def close(self) -> None:
        for one in self.sockets:
            with contextlib.suppress(OSError):
                one.shutdown(socket.SHUT_RDWR)
            one.close()

    def accept(self) -> None:
        with contextlib.suppress(OSError):
            while True:
                browser, _ = self.listener.accept()
                open_at = time.monotonic() + self.round_trip
                server = socket.create_connection(("127.0.0.1", self.server_port))
                self.sockets += [browser, server]
                traffic = Traffic()
                self.traffic.append(traffic)
                for source, sink, wire in [(browser, server, self.up), (server, browser, self.down)]:
                    sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    arrivals: queue.SimpleQueue[tuple[float, bytes]] = queue.SimpleQueue()
                    threading.Thread(target=self.send, args=[source, wire, open_at, traffic, arrivals],
                                     daemon=True).start()
                    threading.Thread(target=self.deliver, args=[arrivals, sink], daemon=True).start()

    def send(self, source: socket.socket, wire: Wire, open_at: float, traffic: Traffic,
             arrivals: queue.SimpleQueue[tuple[float, bytes]]) -> None:
        room = FIRST_WINDOW
        acknowledgements: collections.deque[tuple[float, int]] = collections.deque()
        sleep_until(open_at)
        with contextlib.suppress(OSError):
            while segment := source.recv(SEGMENT):
                while room < len(segment):
                    moment, size = acknowledgements.popleft()
                    sleep_until(moment)
                    room += 2 * size
                room -= len(segment)
                if wire is self.up:
                    traffic.websocket |= traffic.up == 0 and segment.startswith(b"GET /ws ")
                    traffic.up += len(segment)
                else:
                    traffic.down += len(segment)
                sent_at = wire.sent_at(len(segment))
                acknowledgements.append((sent_at + self.round_trip, len(segment)))
                arrivals.put((sent_at + self.round_trip / 2, segment))
        arrivals.put((time.monotonic() + self.round_trip / 2, b""))

    @staticmethod
    def deliver(arrivals: queue.SimpleQueue[tuple[float, bytes]], sink: socket.socket) -> None:
        with contextlib.suppress(OSError):
            while True:
                moment, segment = arrivals.get()
                sleep_until(moment)
                if not segment:
                    return sink.shutdown(socket.SHUT_WR)
                sink.sendall(segment)
