"""Reading and saving games, without ever writing over anything else."""

import errno
import json
import os
import re
import shutil
import signal
import stat
import sys
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, suppress
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

import cassino
from cassino import GameState

_MOST_BYTES = 32_000_000
_REMARK = r"(?im)^ *# *cassino play --bot +([a-z]+)\n?"  # where 1.0.0 noted the bots' level


class Game(NamedTuple):
    state: GameState
    tags: Mapping[str, str] = {}
    comments: Mapping[tuple[int, int], str] = {}
    seat: int | None = None

    def text(self) -> str:
        return cassino.write_record(self.state, tags=self.tags, comments=self.comments)


def read_games(path: Path) -> tuple[list[Game], str]:
    """The games in a file of records or of JSON, and its text."""
    try:
        text = _read_text(path)
        if re.search(r'(?m)\A\s*\{|^ *\{\s*"', text):  # JSON's own error says what is above it
            return [Game(cassino.from_dict(json.loads(text), GameState))], text
        games = [Game(r.state, r.tags, r.comments, r.seat) for r in cassino.read_records(text)]
        return games or [Game(cassino.read_record(text))], text  # which says that it is empty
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


def resume(path: Path, save_to: Path | None) -> tuple[Game, "SaveFile"]:
    """A game goes on in its own file, unless that would lose what somebody typed there."""
    (game, *others), text = read_games(path)
    if others:
        raise cassino.CassinoError(f"{path} has several games. Copy one to a file of its own.")
    if game.seat is not None:
        raise cassino.CassinoError(f"{path} has only one seat's notes, and not the other cards.")
    file = SaveFile(save_to)
    if save_to is None and path.is_file() and re.sub(_REMARK, "", text) == game.text():
        file.path = path
    if file.path and os.path.isfile(file.path) and file.path.samefile(path):
        file.expected = path.read_bytes()
    if (remark := re.search(_REMARK, text)) and "bots" not in map(str.lower, game.tags):
        game = game._replace(tags={**game.tags, "Bots": remark[1]})
    return game, file


class SaveFile:
    """Where a game is kept. A file is replaced only while it holds what is expected there."""

    def __init__(self, path: Path | None) -> None:
        self.path, self.expected, self.failed = path, b"", False

    def write(self, path: Path, game: Game, advice: str = "Something else has changed it.") -> None:
        data, old_path = game.text().encode(), self.path
        with ExitStack() as at_last:
            if sys.platform != "win32":  # a signal waits, or it would leave a draft behind
                usual = signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
                at_last.callback(signal.pthread_sigmask, signal.SIG_SETMASK, usual)
            try:
                _replace(Path(os.path.realpath(path)), self.expected, data)
            except FileExistsError as error:
                raise OSError(f"{path} already exists. {advice}") from error
            except OSError as error:
                raise OSError(f"Cannot save to {path}: {error.strerror}.") from error
            self.path, self.expected, self.failed = path, data, False
        if path != old_path:
            print(f"The game is saved in a new file, {path}.")

    def keep(self, game: Game) -> None:
        """Save, in a new file if need be. A failure is reported, and play goes on."""
        for path in filter(None, chain([self.path], _new_files())):
            try:
                self.write(path, game)
                return
            except OSError as error:
                self.failed = True
                print(error)


def _new_files() -> Iterator[Path]:
    for folder in (Path, tempfile.gettempdir):
        with suppress(FileNotFoundError):  # there is no temporary folder
            names = (Path(folder(), f"cassino-{number}.txt") for number in count(1))
            yield next(name for name in names if not os.path.lexists(name))


def _replace(path: Path, expected: bytes, data: bytes) -> None:
    """All or nothing, even if the power fails."""
    with ExitStack() as undo:
        if not os.path.lexists(path):
            path.touch(exist_ok=False)  # claims the name, with the mode of any new file
            undo.callback(path.unlink)
        small = path.stat().st_size <= _MOST_BYTES and path.is_file()
        if not (small and path.read_bytes() in (b"", expected, data)):
            raise FileExistsError
        if not (path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK)):
            raise OSError(errno.EACCES, "It is write-protected")
        handle, draft = tempfile.mkstemp(dir=path.parent, prefix=".cassino-")
        undo.callback(os.unlink, draft)
        with os.fdopen(handle, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(handle)
        with suppress(PermissionError):  # some file systems have no modes
            shutil.copymode(path, draft)
        os.replace(draft, path)
        undo.pop_all()
