"""The text of one game. docs/records.md is the specification."""

import re
import warnings
from collections.abc import Iterator
from itertools import islice

from ..._common import instance
from ..._engine.states.game_state import GameState
from ..._model.cards import quote
from ..._model.cardset import cards_in
from ..._model.errors import NotationError
from ..._model.read_only import ReadOnlyMapping
from ..limits import LONGEST_RECORD, MOST_DEALS, MOST_TAGS, RECORD_VERSION
from .deals import Comments, read_deal, stops
from .heading import read_heading
from .lines import END, START, Line, read_lines
from .record import Record
from .tags import read_tag

ENDING = re.compile(r"\W*(?:OF (?:THE )?(?:GAME|RECORD)\W*)?(?:([0-9]+)\W*(?:PLAYS?)?)?")


def read_record(text: str) -> GameState:
    """Read a game that :func:`write_record` wrote or a person typed, checking every move.

    A :exc:`UserWarning` says what was assumed, if a title or a tag may have been meant as a rule.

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
    return read_game(instance(text, str, "text"), 1, follows=False).state


def read_game(text: str, first: int, follows: bool) -> Record:
    """The text starts in line `first`. Only public functions call this, for the warning's sake."""
    if len(text) > LONGEST_RECORD:
        message = f"Line {first}: A record has at most {LONGEST_RECORD:,} characters."
        raise NotationError(message, line=first)
    lines = read_lines(text, first)
    above, start = _start(lines, follows)
    (below, *deals), end = _sections(start, lines)
    if following := next(lines, None):
        raise following.error(
            f"The record has already ended, in line {end.number}. "
            "For several games, use read_records."
        )
    heading, doubts = read_heading(above, below)
    if doubts:
        warnings.warn(" ".join(doubts), stacklevel=3)

    state, plays = None, 0
    comments: Comments = {}
    for deal in deals:
        state, made_up = read_deal(heading, state, deal, comments)
        if not (state.deal_over or deal is deals[-1]):
            raise deal[-1].error(f"{stops(state)}, but another deal follows.")
        plays += len(state._board.chain()) - 1
    assert state is not None
    if not (said := ENDING.fullmatch(end.text)) or said[1] not in (None, str(plays)):
        raise end.error(f"The record has {plays} plays, but End says {quote(end.text.lower())}.")
    joined = ReadOnlyMapping({play: "\n".join(parts) for play, parts in comments.items()})
    return Record(state, ReadOnlyMapping(heading.tags), joined, heading.seat, cards_in(made_up))


def _start(lines: Iterator[Line], follows: bool) -> tuple[list[Line], Line]:
    """The lines above 'Cassino record', and that one. Another game may have come before."""
    above: list[Line] = []
    for line in islice(lines, MOST_TAGS + 1):
        if line.key == START:
            if follows and (tag := next(filter(read_tag, above), None)):
                raise tag.error(
                    "This could belong to the game that ended above, or to the next. "
                    "Put a tag below the first line of its record, or # before a title."
                )
            return above, line
        above.append(line)
    if not above:
        raise NotationError("Line 1: The record is empty.", line=1)
    ended = "The record has already ended. " * follows
    raise above[0].error(f"{ended}A record starts with the line 'Cassino record 1'.")


def _sections(start: Line, lines: Iterator[Line]) -> tuple[list[list[Line]], Line]:
    """The lines before the deals and those of each deal; and the last line."""
    if int(start.text) > RECORD_VERSION:
        raise start.error(
            f"This record is of version {start.text}, and this release reads up to "
            f"{RECORD_VERSION}. Upgrade cassino."
        )
    sections: list[list[Line]] = [[]]
    last = start
    for line in lines:
        if line.key == START:
            break
        if line.key == END:
            if len(sections) == 1:
                raise line.error("The record has no line 'Deal 1'.")
            return sections, line
        if line.key == "DEAL":
            if len(sections) > MOST_DEALS:
                raise line.error(f"A record has at most {MOST_DEALS} deals.")
            sections.append([])
        sections[-1].append(last := line)
    raise last.error("The record stops without its last line, 'End'. Was it cut short?")
