"""Reading and saving games, without ever writing over anything else."""

import json
import os
import re
import tempfile
from itertools import count
from pathlib import Path

import cassino
from cassino import GameState

_MOST_BYTES = 32_000_000
_REMARK = "# cassino play --bot "


def read_game(path: Path) -> tuple[GameState, str | None]:
    """The game in a record or a JSON file, and the bots' level if it is noted there."""
    try:
        text = _read_text(path)
        if text.lstrip().startswith("{"):
            state = cassino.from_dict(json.loads(text), GameState)
            cassino.replay(state)  # refuses a position that was never dealt
            return state, None
        level = re.match(f"{_REMARK}([a-z]+)", text)
        return cassino.read_record(text), level[1] if level else None
    except OSError as error:
        raise OSError(f"Cannot read {path}: {error.strerror}.") from error
    except (ValueError, RecursionError) as error:
        raise cassino.NotationError(f"{path}: {error}") from error


def _read_text(path: Path) -> str:
    with path.open("rb") as file:
        data = file.read(_MOST_BYTES + 1)
    if len(data) > _MOST_BYTES:
        raise cassino.NotationError(f"A saved game has at most {_MOST_BYTES:,} bytes.")
    try:
        return data.decode(json.detect_encoding(data))  # UTF-8, -16 or -32, with or without a BOM
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def _contents(state: GameState, level: str | None) -> bytes:
    return f"{_REMARK}{level}\n{cassino.write_record(state)}".encode()


class SaveFile:
    """Where a game is kept. A file is replaced only while it holds what is expected there."""

    def __init__(self, path: Path | None) -> None:
        self.path, self._expected = path, b""

    def adopt(self, path: Path, state: GameState, level: str | None) -> None:
        """Go on in the file of a resumed game, unless that would lose what somebody typed in it."""
        as_written = _contents(state, level), cassino.write_record(state).encode()
        if self.path is None and _holds(path, *as_written):
            self.path = path
        if self.path and self.path.is_file() and self.path.samefile(path):
            self._expected = path.read_bytes()

    def start(self, state: GameState, level: str) -> None:
        if self.path is None:
            return
        if not _holds(self.path, self._expected):
            raise cassino.CassinoError(
                f"{self.path} already exists. Choose another name, or --resume it."
            )
        self.write(state, level)

    def write(self, state: GameState, level: str) -> None:
        data, usual = _contents(state, level), self.path
        if self.path is None or not _holds(self.path, self._expected, data):
            folder = Path() if os.access(".", os.W_OK) else Path(tempfile.gettempdir())
            names = (folder / f"cassino-{number}.txt" for number in count(1))
            self.path = next(name for name in names if not os.path.lexists(name))
        try:
            _replace(self.path.resolve(), data)
        except OSError as error:
            raise OSError(f"Cannot save to {self.path}: {error.strerror}.") from error
        self._expected = data
        if self.path != usual:
            print(f"The game is saved in a new file, {self.path}.")


def _holds(path: Path, *contents: bytes) -> bool:
    """Whether writing there would destroy nothing but one of these."""
    if not path.exists():
        return True
    return path.is_file() and path.stat().st_size <= _MOST_BYTES and path.read_bytes() in contents


def _replace(path: Path, data: bytes) -> None:
    """All or nothing, even if the power fails."""
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=".cassino-")
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(handle)
        os.replace(draft, path)
    finally:
        Path(draft).unlink(missing_ok=True)
