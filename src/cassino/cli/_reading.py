"""The games in a file of records or of JSON."""

import codecs
import io
import json
import re
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import cassino
from cassino import CardSet, GameState, NotationError

from ._screen import complain

MOST_BYTES = 32_000_000  # of one game


class Game(NamedTuple):
    state: GameState
    tags: Mapping[str, str] = {}
    comments: Mapping[tuple[int, int], str] = {}
    seat: int | None = None
    made_up: CardSet = CardSet()

    def text(self) -> str:
        return cassino.write_record(self.state, tags=self.tags, comments=self.comments)


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("cassino.cli", _as_windows_1252)


@contextmanager
def open_text(path: Path) -> Iterator[io.TextIOWrapper]:
    """In UTF-8, -16 or -32, with or without a BOM, or in Windows-1252."""
    try:
        with path.open("rb") as file:
            yield io.TextIOWrapper(file, json.detect_encoding(file.peek(4)), "cassino.cli")
    except OSError as error:
        raise OSError(f"Cannot read {path}: {error.strerror}.") from error


def games_in(path: Path) -> Iterator[Game | NotationError]:
    """Each game, or else what is wrong with it. There is at least one."""
    with open_text(path) as file:
        start = file.read(4096) + file.readline(MOST_BYTES)
        if re.search(r'(?m)\A\s*\{|^ *\{\s*"', start):  # JSON's own error says what is above it
            yield _from_json(path, start + file.read(MOST_BYTES))
            return
        number, lines = 0, chain([start], iter(partial(file.readline, MOST_BYTES), ""))
        for number, text in enumerate(cassino.scan_records(lines), 1):
            yield _from_record(f"{path}: game {number}", text)
        if not number:
            yield NotationError(f"{path}: Line 1: The record is empty.")


def _from_json(path: Path, text: str) -> Game | NotationError:
    if len(text) > MOST_BYTES:
        return NotationError(f"{path}: A saved game has at most {MOST_BYTES:,} bytes.")
    try:
        return Game(cassino.from_dict(json.loads(text), GameState))
    except (ValueError, RecursionError) as error:
        return NotationError(f"{path}: {error}")


def _from_record(name: str, text: cassino.RecordText) -> Game | NotationError:
    with warnings.catch_warnings(record=True) as assumptions:
        warnings.simplefilter("always", UserWarning)
        try:
            record = text.read()
        except NotationError as error:
            return NotationError(f"{name}: {error}")
        finally:
            for assumption in assumptions:
                complain(f"{name}: {assumption.message}")
    return Game(record.state, record.tags, record.comments, record.seat, record.made_up)
