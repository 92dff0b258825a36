"""The Starlette application: the page's files, and one WebSocket for everything else."""

import contextlib
import ipaddress
import logging
import mimetypes
from collections.abc import AsyncIterator
from pathlib import Path
from urllib.parse import urlsplit

from starlette.applications import Starlette
from starlette.responses import Response
from starlette.routing import Mount, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.types import Receive, Scope, Send
from starlette.websockets import WebSocket

from .connection import Connection
from .lobby import Lobby
from .matching import Matchmaker
from .settings import Settings
from .store import Store
from .visit import Visit
from .workers import in_background, stop_background_work

log = logging.getLogger(__name__)

PAGE_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    # Ask again each time, so that a browser never mixes old modules with new ones.
    "Cache-Control": "no-cache",
}
# Python would ask the system, and Windows can call .js plain text, which no browser will run.
PAGE_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


class Page(StaticFiles):
    """The page's files, with headers that forbid it to load anything from elsewhere."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            await WebSocket(scope, receive, send).close()
        else:
            await super().__call__(scope, receive, send)

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers.update(PAGE_HEADERS)
        return response


def create_app(settings: Settings, store: Store) -> Starlette:
    lobby = Lobby(settings, store)
    matchmaker = Matchmaker(lobby)
    for suffix, media_type in PAGE_TYPES.items():
        mimetypes.add_type(media_type, suffix)

    async def play(socket: WebSocket) -> None:
        origin, host = socket.headers.get("origin", ""), socket.headers.get("host", "")
        if origin not in settings.origin and not is_own_address(origin, host):
            log.warning("Refused a page from %.100r. If it is yours, name it in --origin.", origin)
            await socket.close()
            return
        await socket.accept()
        async with Connection(socket, settings.rate) as connection:
            await Visit(connection, lobby, matchmaker, settings).run()

    @contextlib.asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        in_background(lobby.visit_forever())
        yield
        await stop_background_work()  # or a bot could try to save its move in a closed database
        await store.close()

    page = Page(directory=Path(__file__).parent / "static", html=True)
    return Starlette(routes=[WebSocketRoute("/ws", play), Mount("/", page)], lifespan=lifespan)


def is_own_address(origin: str, host: str) -> bool:
    """Whether the page came from this server, by an IP address or as localhost.

    Any other name needs `--origin`, since a stranger can point a name of their own at this
    machine, and then the two headers agree.
    """
    try:
        url = urlsplit(origin)
        if url.hostname != "localhost":
            ipaddress.ip_address(url.hostname or "")
    except ValueError:
        return False
    return url.scheme in ("http", "https") and url.netloc == host
