"""Reading the games in a file, and saving a game without ever writing over anything else."""

import errno
import io
import json
import os
import re
import secrets
import shutil
import signal
import stat
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from functools import partial
from itertools import chain, count, islice
from pathlib import Path
from typing import TextIO

import attrs

import cassino
from cassino import CassinoError, GameState, NotationError, Record

from ._screen import quote

LEVEL_TAG = "Bots"

_MAX_BYTES = 32_000_000  # of one game


def games_in(path: Path, seed: int | None = None) -> Iterator[Record | NotationError]:
    """Each game of a file of records or of JSON, or else its error. There is at least one.

    The seed deals the cards that a record leaves open, if it has no seed of its own.
    """
    try:
        # The encoding is UTF-8 or UTF-16, with or without a BOM.
        with (
            path.open("rb") as raw,
            io.TextIOWrapper(raw, json.detect_encoding(raw.peek(4))) as file,
        ):
            yield from _read_games(file, path, seed)
    except OSError as error:
        raise OSError(f"Cannot read {path}: {error.strerror}.") from error
    except UnicodeError as error:
        raise NotationError(f"{path}: Cannot read its text. Save the file as UTF-8.") from error


def _read_games(file: TextIO, path: Path, seed: int | None) -> Iterator[Record | NotationError]:
    start = file.read(4096) + file.readline(_MAX_BYTES)
    # Also with text above it, such as a code fence: JSON's error then points to that text.
    if re.search(r'(?m)^[ \t]*\{\s*"', start):
        yield _from_json(path, start + file.read(_MAX_BYTES))
        return
    number, lines = 0, chain([start], iter(partial(file.readline, _MAX_BYTES), ""))
    for number, text in enumerate(cassino.scan_records(lines), 1):
        try:
            yield text.read(seed=seed)
        except NotationError as error:
            yield NotationError(f"{path}: game {number}: {error}")
    if not number:
        yield NotationError(f"{path}: Line 1: The record is empty.")


def _from_json(path: Path, text: str) -> Record | NotationError:
    if len(text) > _MAX_BYTES:
        return NotationError(f"{path}: A saved game has at most {_MAX_BYTES:,} bytes.")
    try:
        return Record(cassino.from_dict(json.loads(text), GameState), {}, {})
    except json.JSONDecodeError as error:
        return NotationError(f"{path}: It is not valid JSON. {error}")
    except (ValueError, RecursionError) as error:
        return NotationError(f"{path}: {error}")


def tag_name(game: Record, name: str) -> str:
    """The name of a tag as the game spells it, whatever its case."""
    return next((own for own in game.tags if own.lower() == name.lower()), name)


def resume(path: Path, save_to: Path | None) -> tuple[Record, "SaveFile"]:
    """The one game of a file, and where to save it: in that file, unless somebody typed it."""
    game, *others = islice(games_in(path, seed=secrets.randbits(128)), 2)
    if isinstance(game, NotationError):
        raise game
    for other in others:
        several = CassinoError(f"{path} has several games. Copy one to a file of its own.")
        raise other if isinstance(other, NotationError) else several
    if game.seat is not None:
        raise CassinoError(f"{path} has only one seat's notes, and not the other cards.")

    if not path.is_file() or (save_to and not (save_to.exists() and save_to.samefile(path))):
        return game, SaveFile(save_to)
    old, unseeded = path.read_bytes(), next(games_in(path))
    written = cassino.write_record(unseeded) if isinstance(unseeded, Record) else ""
    is_as_written = old.splitlines() == written.encode().splitlines()
    if save_to or is_as_written or tag_name(game, LEVEL_TAG) in game.tags:
        return game, SaveFile(save_to or path, old, needs_backup=not is_as_written)
    return game, SaveFile(None)


@attrs.define
class SaveFile:
    """Where a game is saved. The file is replaced only while it holds what was last seen there."""

    path: Path | None
    expected: bytes = b""
    needs_backup: bool = False  # whether the file has something that saving would not write again
    failed: bool = False  # whether the last save reached no file

    def save(self, path: Path, game: Record, advice: str = "Something else has changed it.") -> str:
        """Save the game there, or raise OSError. Return any news for the player."""
        data, old_path = cassino.write_record(game).encode(), self.path
        with _signals_held():
            try:
                real = Path(os.path.realpath(path))
                backup = _replace(real, self.expected, data, needs_backup=self.needs_backup)
            except FileExistsError as error:
                raise OSError(f"{path} already exists. {advice}") from error
            except OSError as error:
                raise OSError(f"Cannot save to {path}: {error.strerror}.") from error
            self.path, self.expected, self.needs_backup, self.failed = path, data, False, False
        if path != old_path:
            return f"The game is saved in a new file, {path}."
        return f"The original is kept as {backup}." if backup else ""

    def autosave(self, game: Record) -> None:
        """Save the game, in a new file if need be. A failure is reported, and play goes on."""
        news = []
        for path in filter(None, chain([self.path], _new_files())):
            try:
                news.append(self.save(path, game))
                break
            except OSError as error:
                self.failed = True
                news.append(str(error))
        quote("\n".join(news))


def _new_files() -> Iterator[Path]:
    """A free name in the current folder, and then one in the temporary folder."""
    for folder in (Path, tempfile.gettempdir):
        with suppress(FileNotFoundError):  # there is no temporary folder
            yield _first_free(Path(folder(), f"cassino-{number}.txt") for number in count(1))


def _first_free(names: Iterator[Path]) -> Path:
    return next(name for name in names if not os.path.lexists(name))


def _signals_held() -> ExitStack:
    """A block during which signals wait, so that none leaves a save half done."""
    block = ExitStack()
    if sys.platform != "win32":
        usual = signal.pthread_sigmask(
            signal.SIG_BLOCK, (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT)
        )
        block.callback(signal.pthread_sigmask, signal.SIG_SETMASK, usual)
    return block


def _replace(path: Path, expected: bytes, data: bytes, *, needs_backup: bool) -> Path | None:
    """Write a file wholly or not at all, even if the power fails. Return the backup, if any."""
    with ExitStack() as undo:
        if not os.path.lexists(path):
            path.touch(exist_ok=False)  # claims the name, with the mode of any new file
            undo.callback(path.unlink)
        small = path.stat().st_size <= _MAX_BYTES and path.is_file()
        if not (small and (old := path.read_bytes()) in (b"", expected, data)):
            raise FileExistsError
        if not (path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK)):
            raise OSError(errno.EACCES, "It is write-protected")
        backup = None
        if needs_backup and old:
            backup = _first_free(path.with_name(f"{path.name}.{number}.bak") for number in count(1))
            os.replace(_draft(path, old, undo), backup)
            undo.callback(backup.unlink)
        os.replace(_draft(path, data, undo), path)
        undo.pop_all()
    return backup


def _draft(path: Path, data: bytes, undo: ExitStack) -> str:
    """Write the data to a temporary file beside the path, with the path's mode."""
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=".cassino-")
    undo.callback(Path(draft).unlink, missing_ok=True)
    with os.fdopen(handle, "wb") as file:
        file.write(data)
        file.flush()
        os.fsync(handle)
    with suppress(OSError):  # some file systems have no modes, and each says so in its own way
        shutil.copymode(path, draft)
    return draft
