"""What can stand between a browser and the server, on the loopback."""

import contextlib
import re
import socket
import threading


class Relay:
    """Passes bytes on until it is told to go silent, as a network does: nothing is closed."""

    host = "127.0.0.1"

    def __init__(self, server):
        self._server = server
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self.url = f"http://{self.host}:{self.port}"
        self.socket_url = f"ws://{self.host}:{self.port}/ws"
        self._sockets = []
        self._dead = set()  # what is read from these goes nowhere
        self._silent = False
        self._lock = threading.Lock()
        threading.Thread(target=self._accept, daemon=True).start()

    def go_silent(self):
        with self._lock:
            self._silent = True
            self._dead.update(self._sockets)

    def lose_answers(self):
        """On the connections that are open, requests still arrive, but nothing comes back."""
        with self._lock:
            self._dead.update(self._sockets[1::2])

    def recover(self):
        """New connections work. Those that went silent stay so."""
        self._silent = False

    def hang_up(self):
        """Close the connections that are open, or a browser would try them again."""
        for end in self._sockets:
            _close(end)

    def close(self):
        _close(self._listener)
        self.hang_up()

    def _rewrite(self, data):
        return data

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                far = socket.create_connection(("127.0.0.1", self._server.port))
                with self._lock:
                    self._sockets += near, far
                    if self._silent:
                        self._dead.update((near, far))
                for ends in (near, far), (far, near):
                    ends[0].setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    threading.Thread(target=self._pump, args=ends, daemon=True).start()

    def _pump(self, source, sink):
        with contextlib.suppress(OSError):
            while data := source.recv(65536):
                if source not in self._dead:
                    sink.sendall(self._rewrite(data))
            if source not in self._dead:
                sink.shutdown(socket.SHUT_WR)


def _close(end):
    with contextlib.suppress(OSError):
        end.shutdown(socket.SHUT_RDWR)
    end.close()


class ReverseProxy(Relay):
    """Serves the table under a name and a folder of its own, and tells the server neither."""

    host = "cards.localhost"  # which a browser takes to be the loopback, without asking anyone
    folder = "/cassino"

    def _rewrite(self, data):
        if not data.startswith(b"GET "):
            return data
        inside = data.startswith(f"GET {self.folder}/".encode())
        data = data.replace(*((self.folder.encode(), b"") if inside else (b"/", b"/nothing/")), 1)
        return re.sub(rb"\r\nHost: [^\r]*", b"\r\nHost: 127.0.0.1:%d" % self._server.port, data)
