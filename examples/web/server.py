"""The command line, and uvicorn."""

import argparse
import contextlib
import logging
import math
import socket
import sys
from collections.abc import Callable
from pathlib import Path
from urllib.parse import urlsplit

import uvicorn

from .app import create_app
from .protocol import MAX_MESSAGE_SIZE
from .settings import Settings
from .store import Store, StoreError


def main() -> None:
    settings = read_settings()
    logging.basicConfig(format="%(levelname)s: %(message)s")
    try:
        listener = listen(settings.host, settings.port)
    except OSError as error:
        sys.exit(f"Cannot listen on {settings.host}, port {settings.port}: {error.strerror}")
    try:
        store = Store(settings.database)
    except StoreError as error:
        sys.exit(str(error))

    config = uvicorn.Config(
        create_app(settings, store),
        log_level="warning",
        # Up to here a long message is refused in words; beyond, it is not even read.
        ws_max_size=16 * MAX_MESSAGE_SIZE,
        # A player whose connection dies in silence is missed within half a minute.
        ws_ping_interval=10,
        ws_ping_timeout=20,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=3,
    )
    host = f"[{settings.host}]" if ":" in settings.host else settings.host
    print(f"Cassino is at http://{host}:{listener.getsockname()[1]}/ (Ctrl-C stops it)", flush=True)
    with contextlib.suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])


def listen(host: str, port: int) -> socket.socket:
    """Open the port here and not in uvicorn, to learn which one the system chose for port 0."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server((host, port), family=family)
    # Or the second of two small messages can be held back for 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def read_settings() -> Settings:
    parser = argparse.ArgumentParser(
        prog="python -m examples.web",
        description="Play Cassino in a browser, against a bot or a friend.",
        formatter_class=argparse.ArgumentDefaultsHelpFormatter,
    )
    add = parser.add_argument
    add("--host", help="the address to listen on")
    add("--port", type=number(int, 0, 65535), help="the port; 0 takes any free one")
    add(
        "--origin",
        type=origin,
        action="append",
        help="a name under which players open the page, such as https://cards.example.org",
    )
    add("--database", type=Path, help="the SQLite file that keeps the games")
    add("--keep-days", type=number(float, 0.00001), help="how long an unopened game is safe")
    add("--max-games", type=number(int, 1), help="how many games are kept at once")
    add("--pause", type=number(float, 0, 60), help="seconds for which an opponent's move is shown")
    add("--rate", type=number(float, 1), help="messages a second that a browser may send")
    parser.set_defaults(**{**vars(Settings()), "origin": []})
    chosen = vars(parser.parse_args())
    return Settings(**{**chosen, "origin": tuple(chosen["origin"])})


def number(
    kind: Callable[[str], float], least: float, most: float = math.inf
) -> Callable[[str], float]:
    def read(text: str) -> float:
        with contextlib.suppress(ValueError):
            if least <= (value := kind(text)) <= most:
                return value
        noun = "a whole number" if kind is int else "a number"
        limits = f"of at least {least:g}" if most == math.inf else f"from {least} to {most}"
        raise argparse.ArgumentTypeError(f"{text!r} is not {noun} {limits}")

    return read


def origin(text: str) -> str:
    """Spell an origin as browsers do: in lower case, with no path and no default port."""
    url = urlsplit(text.lower())
    default_port = {"http": ":80", "https": ":443"}.get(url.scheme)
    if default_port is None or not url.hostname or url.path.strip("/"):
        raise argparse.ArgumentTypeError(f"{text!r} is not like https://cards.example.org")
    return f"{url.scheme}://{url.netloc.removesuffix(default_port)}"
