"""A text as games. docs/records.md is the specification."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ..._common import instance
from ..._engine.state import GameState
from ..._model.cards import quote
from ..._model.errors import NotationError
from ..._model.read_only import ReadOnlyMapping
from ..limits import LONGEST_RECORD, MOST_DEALS, MOST_TAGS
from .deals import Comments, read_deal, stops
from .free_text import split_name
from .heading import read_heading
from .lines import HEADING, START, Line, read_lines
from .record import Record
from .writing import VERSION


class _Game(NamedTuple):
    """The lines of one record."""

    above: list[Line]  # its first line
    below: list[Line]  # that, and before the deals
    deals: list[list[Line]]
    end: Line


def read_record(text: str) -> GameState:
    """Read a game that :func:`write_record` wrote or a person typed, checking every move.

    :param text: The record. Case, spacing, ornament and remarks after ``#`` do not matter.
    :returns: The state after the last play. It has its log and deals, and if the record has a
        seed, it deals the same cards next.
    :raises NotationError: If the record is unreadable, cut short, too long, of a newer version, or
        holds an illegal move or a second game. The error gives the line.

    >>> state = read_record('''
    ...     Cassino record 1
    ...     Deal 1
    ...     Table: 4♣ 9♦ K♠ 2♥
    ...     5h + 4c = 9
    ...     kd takes ks
    ...     Hands: 9h 3c 10d / ?
    ...     End
    ... ''')
    >>> state.builds, state.hands[0]
    ((<TableBuild 9[5H+4C]@0>,), CardSet('3C 9H TD'))
    """
    lines = _lines(text)
    if not (game := _next_game(lines, None)):
        raise NotationError("Line 1: The record is empty.", line=1)
    if following := next(lines, None):
        raise following.error(
            f"The record has already ended, in line {game.end.number}. "
            "For several games, use read_records."
        )
    return _read_game(game).state


def read_records(text: str) -> Iterator[Record]:
    """Read each game of a text, with its tags and comments.

    :param text: Any number of records, one after another, as :func:`read_record` takes them.
    :returns: A record for each game, in order. Each is read when it is asked for.
    :raises NotationError: At once if the text is too long, and otherwise on reaching a game that
        cannot be read. Lines count from the start of the text.

    >>> games = [write_record(new_game(), tags={"Event": name}) for name in ("Heat", "Final")]
    >>> [record.tags["Event"] for record in read_records("".join(games))]
    ['Heat', 'Final']
    """
    return _records(_lines(text))


def _lines(text: str) -> Iterator[Line]:
    if len(instance(text, str, "text")) > LONGEST_RECORD:
        raise NotationError(f"A record has at most {LONGEST_RECORD:,} characters.")
    return read_lines(text)


def _records(lines: Iterator[Line]) -> Iterator[Record]:
    game = None
    while game := _next_game(lines, game):
        yield _read_game(game)


def _next_game(lines: Iterator[Line], previous: _Game | None) -> _Game | None:
    above: list[Line] = []
    for line in islice(lines, MOST_TAGS + 1):
        if line.key == START:
            if previous:
                _refuse_tags_between(above, previous)
            return _game_from(line, lines, above)
        above.append(line)
    if above:
        ended = f"The record has already ended, in line {previous.end.number}. " if previous else ""
        raise above[0].error(f"{ended}A record starts with the line 'Cassino record 1'.")
    return None


def _refuse_tags_between(lines: list[Line], previous: _Game) -> None:
    for line in lines:
        if (found := split_name(line.typed)) and found[1].strip():
            raise line.error(
                f"This could belong to the game that ended in line {previous.end.number}, or to "
                "the next. Put a tag below the first line of its record, or # before a title."
            )


def _game_from(first: Line, lines: Iterator[Line], above: list[Line]) -> _Game:
    if int(first.text) > VERSION:
        raise first.error(
            f"This record is of version {first.text}, and this release reads up to {VERSION}. "
            "Upgrade cassino."
        )
    sections: list[list[Line]] = [[]]
    last = first
    for line in lines:
        if line.key == START:
            break
        if line.key == "END":
            if len(sections) == 1:
                raise line.error("The record has no line 'Deal 1'.")
            return _Game(above, sections[0], sections[1:], line)
        if line.key == "DEAL":
            if len(sections) > MOST_DEALS:
                raise line.error(f"A record has at most {MOST_DEALS} deals.")
            sections.append([])
        if line.key != HEADING or len(sections) == 1:  # before the deals, "Round: 3" is a tag
            sections[-1].append(line)
        last = line
    raise last.error("The record stops without its last line, 'End'. Was it cut short?")


def _read_game(game: _Game) -> Record:
    heading = read_heading(game.above, game.below)
    state, plays = None, 0
    comments: Comments = {}
    for lines in game.deals:
        state = read_deal(heading, state, lines, comments)
        if not (state.deal_over or lines is game.deals[-1]):
            raise lines[-1].error(f"{stops(state)}, but another deal follows.")
        plays += len(state.log)
    assert state is not None
    said = " ".join(re.findall(r"[\w?]+", game.end.text))
    if not re.fullmatch(f"(OF (THE )?(GAME|RECORD) ?)?({plays}( ?PLAYS?)?)?", said):
        raise game.end.error(
            f"The record has {plays} plays, but End says {quote(game.end.text.lower())}."
        )
    joined = {play: "\n".join(parts) for play, parts in comments.items()}
    return Record(state, ReadOnlyMapping(heading.tags), ReadOnlyMapping(joined), heading.seat)
