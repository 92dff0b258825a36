"""The line of a play: labels, who plays, the move, and a mark for a sweep."""

import re
from collections.abc import Sequence
from contextlib import suppress

from ..._model.cards import quote
from ..._model.errors import NotationError
from ..._model.move_text import TypedMove, read_move
from ..._model.moves import Trail
from .lines import HEADING, OTHER, Line, TypedPlay, readings, tidy, unmarked
from .values import BETWEEN_CARDS, bare_name

_SEAT = re.compile(r"SEAT ?([0-9]{1,9})(?![0-9A-Z])")
_NO_PLAY = re.compile(r"[0-9]+[.):]|PLAY [0-9]+\W*")
_BRACKETS = re.compile(r"[][()](?<=..)(?<![0-9]\[)")  # but a label's, and that of 9[5H+4C]
_OPEN, _CLOSE = r"(\[{<【〔", r")\]}>】〕"
_CLOSED = re.compile(f"[{_OPEN}][^{_OPEN}{_CLOSE}]*[{_CLOSE}]")
_SETS_ASIDE = re.compile(rf"(~~|~\w[^~]*~|//|/\*|^[%;])|[{_OPEN}]")


def with_plays(lines: list[Line], names: Sequence[str]) -> list[Line]:
    """The lines of a deal without its headings, and with each play read."""
    names = [*map(bare_name, names)]
    # A player may be called Comment, though not where the plays are by "Seat 0", as we write them.
    by_name = names and not any(_SEAT.match(line.text) for line in lines if line.key == OTHER)
    read = []
    for line in lines:
        play = None
        if line.key == OTHER:
            with line.blamed():
                play = _read_play(line.text, names)
        elif names and (line.key in ("DEALER", HEADING) or (by_name and line.key == "COMMENT")):
            with suppress(NotationError):
                play = _read_play(tidy(line.typed), names)
        if play and (play.seats or line.key == OTHER):
            read.append(Line(line.number, OTHER, line.text, line.typed, play))
        elif line.key != HEADING:
            read.append(line)
    return read


def _read_play(words: str, names: Sequence[str]) -> TypedPlay:
    """All but the move may be left out."""
    bare = unmarked(words)
    if sweep := bare.endswith("SWEEP"):
        bare = unmarked(bare.removesuffix("SWEEP"))
    seats, rest, move = _find_move(bare, names)
    heads_a_list = move and move.kind is Trail and not seats and ":" in words[len(bare) :]
    if not rest or heads_a_list or (not seats and _NO_PLAY.fullmatch(words)):
        raise NotationError(
            f"{quote(words)} has no play. Put the player and the play on one line, "
            "as in 'Seat 0: 7H'."
        )
    if not move:
        name, colon, after = rest.partition(":")
        if colon and name == "PLAYERS":
            raise NotationError("A Players line belongs before 'Deal 1'.")
        if colon and _as_move(after) and not seats:
            raise NotationError(f"{quote(name)} is no seat, and is not named in a Players line.")
        move = _move(rest)
    mark = _SETS_ASIDE.search(words)
    if mark and mark.start() < len(bare) - len(rest) and (mark[1] or _open(bare) > _open(rest)):
        raise NotationError(
            "A play in brackets, or struck out, may be one that was not made. If so, put "
            "'Comment:' or # before it; if it was made, leave the marks out."
        )
    return TypedPlay(move, seats, sweep)


def _find_move(words: str, names: Sequence[str]) -> tuple[list[int], str, TypedMove | None]:
    """The seats that may be named before the move, its words, and the move if they are one."""
    for rest in readings(words):
        if found := _SEAT.match(rest):
            return [int(found[1])], *_after_labels(rest[found.end() :])
        if rest not in names and (move := _as_move(rest)):  # a player may be called JD
            return [], rest, move
        fitting = (n for n in names if rest.startswith(n) and not rest[len(n) :][:1].isalnum())
        if name := max(fitting, key=len, default=""):
            seats = [seat for seat, other in enumerate(names) if other == name]
            return seats, *_after_labels(rest[len(name) :])
    return [], rest, None


def _after_labels(words: str) -> tuple[str, TypedMove | None]:
    for rest in readings(words.lstrip(" :")):
        if move := _as_move(rest):
            break
    return rest, move


def could_be_play(words: str) -> bool:
    """Whether the words are cards or a move. A rank by itself is more likely something else."""
    for rest in readings(unmarked(unmarked(words).removesuffix("SWEEP"))):
        cards = re.sub("[ ,;?]", "", BETWEEN_CARDS.sub("", rest))
        move = _as_move(rest) if len(rest) > 2 else None
        if re.fullmatch("(?:(?:10|[2-9ATJQK])[CDHS])+", cards) or (move and move.is_in_symbols()):
            return True
    return False


def _open(words: str) -> int:
    """How many brackets stay open."""
    return len(re.findall(f"[{_OPEN}]", _CLOSED.sub("", words)))


def _move(words: str) -> TypedMove:
    return read_move(_BRACKETS.sub(" ", words))


def _as_move(words: str) -> TypedMove | None:
    try:
        return None if ":" in words or ". " in words else _move(words)
    except NotationError:
        return None
