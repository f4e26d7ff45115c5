"""A reverse proxy on loopback, which can be slow and can drop its connections."""

import queue
import socket
import threading
import time
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit


class Proxy:
    def __init__(self, upstream, round_trip):
        self.upstream, self.round_trip, self.asleep = urlsplit(upstream).port, round_trip, False
        self.listener, self.sockets = socket.create_server(("127.0.0.1", 0)), []
        self.address = f"http://127.0.0.1:{self.listener.getsockname()[1]}"

    def serve(self):
        with suppress(OSError):
            while True:
                near, _ = self.listener.accept()
                if self.asleep:
                    near.close()
                    continue
                far = socket.create_connection(("127.0.0.1", self.upstream))
                self.sockets += [near, far]
                self.carry(near, far)
                self.carry(far, near)

    def carry(self, source, target):
        on_the_way = queue.SimpleQueue()

        def read():
            with suppress(OSError):
                while data := source.recv(1 << 16):
                    on_the_way.put((time.monotonic() + self.round_trip / 2, data))
            on_the_way.put((0, b""))

        def write():
            with suppress(OSError):
                while (item := on_the_way.get())[1]:
                    time.sleep(max(item[0] - time.monotonic(), 0))
                    target.sendall(item[1])
                target.shutdown(socket.SHUT_WR)

        target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        for work in (read, write):
            threading.Thread(target=work, daemon=True).start()

    def cut(self):
        while self.sockets:
            with suppress(OSError), self.sockets.pop() as connection:
                connection.shutdown(socket.SHUT_RDWR)


@contextmanager
def proxy(upstream, round_trip=0.0):
    made = Proxy(upstream, round_trip)
    threading.Thread(target=made.serve, daemon=True).start()
    try:
        yield made
    finally:
        made.listener.shutdown(socket.SHUT_RDWR)
        made.listener.close()
        made.cut()
