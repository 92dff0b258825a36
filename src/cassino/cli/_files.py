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
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from itertools import chain, count
from pathlib import Path

import cassino
from cassino import GameState, NotationError, Record

_MAX_BYTES = 32_000_000  # of one game


@contextmanager
def open_text(path: Path) -> Iterator[io.TextIOWrapper]:
    """In UTF-8 or UTF-16, with or without a BOM."""
    try:
        with path.open("rb") as file:
            yield io.TextIOWrapper(file, json.detect_encoding(file.peek(4)))
    except OSError as error:
        raise OSError(f"Cannot read {path}: {error.strerror}.") from error
    except UnicodeError as error:
        raise NotationError(f"{path}: Cannot read its text. Save the file as UTF-8.") from error


def games_in(path: Path) -> Iterator[Record | NotationError]:
    """Each game, or else what is wrong with it. There is at least one."""
    with open_text(path) as file:
        start = file.read(4096) + file.readline(_MAX_BYTES)
        if re.search(r'(?m)^[ \t]*\{\s*"', start):  # JSON's own error says what is above it
            yield _from_json(path, start + file.read(_MAX_BYTES))
            return
        number, lines = 0, chain([start], iter(partial(file.readline, _MAX_BYTES), ""))
        for number, text in enumerate(cassino.scan_records(lines), 1):
            try:
                yield text.read()
            except NotationError as error:
                yield NotationError(f"{path}: game {number}: {error}")
        if not number:
            yield NotationError(f"{path}: Line 1: The record is empty.")


def _from_json(path: Path, text: str) -> Record | NotationError:
    if len(text) > _MAX_BYTES:
        return NotationError(f"{path}: A saved game has at most {_MAX_BYTES:,} bytes.")
    try:
        return Record(cassino.from_dict(json.loads(text), GameState), {}, {})
    except (ValueError, RecursionError) as error:
        return NotationError(f"{path}: {error}")


def resume(path: Path, save_to: Path | None) -> tuple[Record, "SaveFile"]:
    """A game goes on in its own file, unless that would lose what somebody typed there."""
    games = games_in(path)
    if isinstance(game := next(games), cassino.NotationError):
        raise game
    if isinstance(other := next(games, None), cassino.NotationError):
        raise other
    if other:
        raise cassino.CassinoError(f"{path} has several games. Copy one to a file of its own.")
    if game.seat is not None:
        raise cassino.CassinoError(f"{path} has only one seat's notes, and not the other cards.")
    file, text = SaveFile(save_to), ""
    if path.is_file():  # a pipe cannot be read again
        with open_text(path) as source:
            text = source.read(_MAX_BYTES)
    file.is_ours = _is_only_saved(text, game)
    if save_to is None and file.is_ours:
        file.path = path
    if file.path and os.path.isfile(file.path) and file.path.samefile(path):
        file.expected = path.read_bytes()
    return _with_fresh_guess(game), file


def _is_only_saved(text: str, game: Record) -> bool:
    """Whether the text has nothing that saving the game again would lose."""
    old, new = text.splitlines(), cassino.write_record(game).splitlines()
    # Each release has its own way to write the first line, the tags and the rules.
    head = len(game.tags) + 2
    is_bare = re.fullmatch(r"Cassino record \d+\n[^#]*^Rules: [^#\n]*", "\n".join(old[:head]), re.M)
    return old == new or (bool(is_bare) and old[head:] == new[head:])


def _with_fresh_guess(game: Record) -> Record:
    """Reading fills the gaps of notes without a seed in one way, which anybody could work out."""
    heading, gap, deals = cassino.write_record(game).partition("\n\n")
    if not game.made_up or "\nSeed: " in heading:
        return game
    return next(cassino.read_records(f"{heading}\nSeed: {secrets.randbits(128)}{gap}{deals}"))


class SaveFile:
    """Where a game is kept. A file is replaced only while it holds what is expected there."""

    def __init__(self, path: Path | None) -> None:
        self.path, self.expected, self.failed = path, b"", False
        self.is_ours = True  # whether writing afresh would lose nothing of what is expected

    def write(
        self, path: Path, game: Record, advice: str = "Something else has changed it."
    ) -> None:
        data, old_path = cassino.write_record(game).encode(), self.path
        with ExitStack() as at_last:
            if sys.platform != "win32":  # a signal waits, or it would leave a draft behind
                usual = signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
                at_last.callback(signal.pthread_sigmask, signal.SIG_SETMASK, usual)
            try:
                real = Path(os.path.realpath(path))
                copy = _replace(real, self.expected, data, keep_a_copy=not self.is_ours)
            except FileExistsError as error:
                raise OSError(f"{path} already exists. {advice}") from error
            except OSError as error:
                raise OSError(f"Cannot save to {path}: {error.strerror}.") from error
            self.path, self.expected, self.failed = path, data, False
        self.is_ours = True
        if copy:
            print(f"The original is kept as {copy}.")
        if path != old_path:
            print(f"The game is saved in a new file, {path}.")

    def keep(self, game: Record) -> None:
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
            yield _free(Path(folder(), f"cassino-{number}.txt") for number in count(1))


def _free(names: Iterator[Path]) -> Path:
    return next(name for name in names if not os.path.lexists(name))


def _replace(path: Path, expected: bytes, data: bytes, *, keep_a_copy: bool) -> Path | None:
    """All or nothing, even if the power fails. Give the copy, if one was made."""
    with ExitStack() as undo:
        if not os.path.lexists(path):
            path.touch(exist_ok=False)  # claims the name, with the mode of any new file
            undo.callback(path.unlink)
        small = path.stat().st_size <= _MAX_BYTES and path.is_file()
        if not (small and (old := path.read_bytes()) in (b"", expected, data)):
            raise FileExistsError
        if not (path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK)):
            raise OSError(errno.EACCES, "It is write-protected")
        copy = None
        if keep_a_copy and old:
            copy = _free(path.with_name(f"{path.name}.{number}.bak") for number in count(1))
            os.replace(_draft(path, old, undo), copy)
            undo.callback(copy.unlink)
        os.replace(_draft(path, data, undo), path)
        undo.pop_all()
    return copy


def _draft(path: Path, data: bytes, undo: ExitStack) -> str:
    """A file beside that one, with its mode."""
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=".cassino-")
    undo.callback(Path(draft).unlink, missing_ok=True)
    with os.fdopen(handle, "wb") as file:
        file.write(data)
        file.flush()
        os.fsync(handle)
    with suppress(OSError):  # some file systems have no modes, and each says so in its own way
        shutil.copymode(path, draft)
    return draft
