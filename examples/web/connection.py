"""One WebSocket, with limits on what goes in and out."""

import asyncio
import contextlib
import json
import time
from collections import deque
from collections.abc import AsyncIterator

from starlette.websockets import WebSocket, WebSocketDisconnect

from . import messages
from .protocol import MAX_MESSAGE_SIZE, Message, Refusal

BURST_SECONDS = 3
OUTBOX_SIZE = 256
NORMAL_CLOSURE, GOING_AWAY, POLICY_VIOLATION, MESSAGE_TOO_BIG = 1000, 1001, 1008, 1009


class Connection:
    """Sending never waits, so a browser that is slow to read holds up nobody else."""

    def __init__(self, socket: WebSocket, rate: float) -> None:
        self.closed_on_purpose = False  # as a browser does when its tab is closed
        self._socket = socket
        self._rate = rate
        self._allowance = rate * BURST_SECONDS
        self._last_heard = time.monotonic()
        # The oldest messages can go unsent, since each picture of a table is complete.
        self._outbox: deque[Message] = deque(maxlen=OUTBOX_SIZE)
        self._has_mail = asyncio.Event()
        self._close_code: int | None = None

    async def __aenter__(self) -> "Connection":
        self._writer = asyncio.create_task(self._write())
        return self

    async def __aexit__(self, *exception: object) -> None:
        if self._close_code is not None:
            await asyncio.wait([self._writer], timeout=5)  # for the reason to get out
        self._writer.cancel()

    def send(self, message: Message) -> None:
        self._outbox.append(message)
        self._has_mail.set()

    async def texts(self) -> AsyncIterator[str | None]:
        """Each message, or None for a binary one, until the browser leaves or breaks a limit."""
        while (event := await self._socket.receive())["type"] == "websocket.receive":
            text = event.get("text")
            if len(event["bytes"] if text is None else text.encode()) > MAX_MESSAGE_SIZE:
                words = f"A message may have {MAX_MESSAGE_SIZE} bytes at most."
                self._hang_up(MESSAGE_TOO_BIG, Refusal("too_big", words))
                return
            if not self._within_rate():
                words = f"Too many messages: send {self._rate:g} a second at most."
                self._hang_up(POLICY_VIOLATION, Refusal("too_fast", words))
                return
            yield text
            await asyncio.sleep(0)  # a burst from one browser takes turns with the others
        self.closed_on_purpose = event.get("code") in (NORMAL_CLOSURE, GOING_AWAY)

    def _within_rate(self) -> bool:
        now = time.monotonic()
        earned = (now - self._last_heard) * self._rate
        self._allowance = min(self._allowance + earned, self._rate * BURST_SECONDS) - 1
        self._last_heard = now
        return self._allowance >= 0

    def _hang_up(self, code: int, refusal: Refusal) -> None:
        self.send(messages.refused(None, refusal))
        self._close_code = code

    async def _write(self) -> None:
        # Either error means that the socket has closed, which the reader hears of too.
        with contextlib.suppress(WebSocketDisconnect, RuntimeError):
            while self._close_code is None:
                await self._has_mail.wait()
                while self._outbox:
                    text = json.dumps(self._outbox.popleft(), separators=(",", ":"))
                    await self._socket.send_text(text)
                self._has_mail.clear()
            await self._socket.close(self._close_code)
