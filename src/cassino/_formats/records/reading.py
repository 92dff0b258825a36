"""The text of one game. docs/records.md is the specification."""

import re
from collections.abc import Iterator
from itertools import islice

from ..._model.errors import NotationError
from .. import LONGEST_RECORD, MAX_DEALS, MAX_TAGS, RECORD_VERSION
from .deals import Comments, read_deal, stops
from .heading import read_heading
from .lines import END, OTHER, START, Line, read_lines
from .record import Record
from .tags import is_of_a_game, read_tag

ENDING = re.compile(r"(?:OF (?:THE )?(?:GAME|RECORD))?[-–—:, ]*(?:\(?([0-9]{1,9})(?: PLAYS?)?\)?)?")


def read_game(text: str, first: int, follows: bool) -> Record:
    """The text starts in line `first`, perhaps after another game, and stops at its own End."""
    refuse_long(text, first)
    lines = read_lines(text, first)
    above, start = _start(lines, follows)
    (below, *deals), end, count = _sections(start, lines)
    # Tags and puzzles came with version 2. Every release has written each seat, and the count.
    seated = (line.text.startswith("SEAT") for line in deals[0] if line.key == OTHER)
    may_be_old = start.text in ("2", "3") and bool(count) and all(seated)
    heading = read_heading(above, below, may_be_old=may_be_old)

    state, plays = None, 0
    comments: Comments = {}
    for deal in deals:
        state = read_deal(heading, state, deal, comments)
        if not (state.deal_over or deal is deals[-1]):
            raise deal[-1].error(f"{stops(state)}, but another deal follows.")
        plays += state._board.plays_made
    assert state is not None
    if count and int(count) != plays:
        raise end.error(f"The record has {plays} plays, but End says {count}.")
    joined = {play: "\n".join(parts) for play, parts in comments.items()}
    state = state._without_seed() if heading.seed is None else state
    return Record(state, heading.tags, joined, heading.seat)


def refuse_long(text: str, first: int) -> None:
    if len(text) > LONGEST_RECORD:
        message = f"Line {first}: A record has at most {LONGEST_RECORD:,} characters."
        raise NotationError(message, line=first)


def _start(lines: Iterator[Line], follows: bool) -> tuple[list[Line], Line]:
    """The lines above 'Cassino record', and that one."""
    above: list[Line] = []
    for line in islice(lines, MAX_TAGS + 1):
        if line.key == START:
            if follows and (tag := next(filter(read_tag, above), None)):
                raise tag.error(
                    "This could belong to the game that ended above, or to the next. "
                    "Put a tag below the first line of its record, or '# ' before a title."
                )
            return above, line
        above.append(line)
    cause = f"A record starts with the line 'Cassino record {RECORD_VERSION}'."
    if follows and (stray := next(filter(is_of_a_game, above), None)):
        raise stray.error(f"The record has already ended. {cause} Put '# ' before a remark.")
    raise above[0].error(cause)


def _sections(start: Line, lines: Iterator[Line]) -> tuple[list[list[Line]], Line, str | None]:
    """The lines before the deals and those of each deal; the last line; and its count of plays."""
    if int(start.text) > RECORD_VERSION:
        raise start.error(
            f"This record is of version {start.text}, and this release reads up to "
            f"{RECORD_VERSION}. Upgrade cassino."
        )
    sections: list[list[Line]] = [[]]
    last = start
    for line in lines:
        if line.key == END:
            if len(sections) == 1:
                raise line.error("The record has no line 'Deal 1'.")
            if not (said := ENDING.fullmatch(line.text)):
                raise line.error(
                    "Expected only 'End' or 'End: 96 plays'. Is a line break missing after it?"
                )
            return sections, line, said[1]
        if line.key == "DEAL":
            if len(sections) > MAX_DEALS:
                raise line.error(f"A record has at most {MAX_DEALS} deals.")
            sections.append([])
        sections[-1].append(last := line)
    doubt = "Is a line break missing?" if last.text.startswith("END") else "Was it cut short?"
    raise last.error(f"The record stops without its last line, 'End'. {doubt}")
