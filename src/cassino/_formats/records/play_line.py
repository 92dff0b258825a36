"""The line of a play: its number, who plays, the move, and a mark for a sweep."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from ..._model.board import Board
from ..._model.cards import RANK_LETTERS, quote
from ..._model.errors import NotationError
from ..._model.notation import TypedMove, read_move
from .lexer import MARKS, NOT_A_CARD, Line, readings, tidy

Names = tuple[str, ...]  # of the seats, or none

# The number before a play. It is a `label` if punctuation marks it: "12.", "(3)", "TURN 4:". A
# `bare` number ("3 ", "#3 ") or a `letter` ("B)") could also be a rank, so `check_ranks` checks it.
_NUMBER = (
    r"(?:(?:TURN|PLAY|MOVE|ROUND|NO\.?) ?)?(?:(?P<label>[0-9]{1,9} ?(?:\.+\)?|[):])"
    r"|#[0-9]{1,9} ?:|[(\[][0-9]{1,9}[)\]])"
    rf"|#?(?P<bare>[0-9]{{1,9}})(?:,? {NOT_A_CARD}|[-–—])|\(?(?P<letter>[A-Z])[.)])"
)
# The move, with any ! or ? and mark of a sweep after it: "9H X 4S 5D! (SWEEP)".
_MOVE = r"(?P<move>(?![0-9]+\.)\w[^:]*?)?[ ?!]{0,4}(?P<sweep>[ ,–—-]{0,3}\(?SWEEP\)?[ ?!]{0,4})?"
# A line with only a play's number, "7." or "Play 7", which must not be read as trailing a seven.
_ONLY_A_NUMBER = r"(?i)[\W_]*(?:play \d+|\d+\.)[\W_]*(?:#.*)?"


class TypedPlay(NamedTuple):
    """A play as its line gives it."""

    move: TypedMove
    seats: list[int]  # those that fit the player that it names; empty if it names none
    number: int | None
    rank: str  # its number or letter, if that could as well be a card's rank
    sweep: bool  # whether it is marked as one

    def move_at(self, board: Board, names: Names) -> TypedMove:
        """The move. Raises if the line names a player who is not to move."""
        if self.seats and (to_move := board.to_move) not in self.seats:
            who = f"seat {to_move}'s turn" + (f" ({names[to_move]})" if names else "")
            raise NotationError(f"It is {who}. Seats count from 0. Is a play missing?")
        return self.move


def read_play(line: Line, names: Names, version: int) -> TypedPlay:
    """Read a line as a play, or raise. All but the move may be left out."""
    errors = []
    for words in readings(line.text, 0 if line.text.endswith(":") else version):  # JD: is a name
        try:
            return _read_play(words, line.typed, names)
        except NotationError as error:
            errors.append(error)
    raise errors[0]


def play_in(line: Line, names: Names, version: int) -> TypedPlay | None:
    """As `read_play`, but None if the line is not a play."""
    try:
        return read_play(line, names, version)
    except NotationError:
        return None


@lru_cache(maxsize=256)  # half of all plays are trails
def _read_play(words: str, typed: str, names: Names) -> TypedPlay:
    form, tidy_names = _form(names)
    if not (found := form.fullmatch(words)):
        raise NotationError(
            f"Cannot read {quote(typed.strip())}. Write a play as '12. Seat 0: 9H x 4S 5D', with "
            "or without the number and the seat, for which a name from a Players line will do. "
            "Put 'Comment:' or '# ' before anything else."
        )
    label, bare, letter, seat, name, move, sweep = found.groups()
    if not move or (move[-1].isdecimal() and re.fullmatch(_ONLY_A_NUMBER, typed)):
        raise NotationError(
            f"{quote(typed.strip())} has no play. Put the player and the play on one line, "
            "as in 'Seat 0: 7H'."
        )
    seats = [int(seat)] if seat else [at for at, other in enumerate(tidy_names) if other == name]
    number = int(re.sub(r"\D", "", label or bare)) if label or bare else None
    rank = bare or (letter if letter and letter in RANK_LETTERS else "")
    return TypedPlay(_read_move(move), seats, number, rank, bool(sweep))


def _read_move(words: str) -> TypedMove:
    """Read the move, which may be in the third person, as in "(South) takes KS with KD"."""
    if " WITH " in words and (told := re.match(r"(\w{3,}) (?:TAKES|CAPTURES|BUILDS) ", words)):
        raise NotationError(f"{quote(told[1].title())} is not named in a Players line.")
    return read_move(words)


@lru_cache(maxsize=32)
def _form(typed_names: Names) -> tuple[re.Pattern[str], list[str]]:
    """The pattern of a whole line, such as "12. NORTH: 9H X 4S 5D", and the names tidied."""
    names = [*map(tidy, typed_names)]
    longest_first = sorted(filter(None, names), key=len, reverse=True)
    name = rf"(?:{'|'.join(map(re.escape, longest_first)) or '(?!)'})(?!\w){NOT_A_CARD}"
    marks = f"[{re.escape(MARKS)}]{{0,9}}"
    who = rf"(?:SEAT ?#?(?P<seat>[0-9]{{1,9}})\b|(?P<name>{name}))[ ._]{{0,3}}:?"
    return re.compile(f"(?:(?!{name}){_NUMBER}{marks})?(?:{who}{marks})?{_MOVE}"), names


def check_ranks(plays: Iterable[tuple[Line, TypedPlay]], earlier: int, players: int) -> None:
    """Check each bare number or letter before a play, such as the 9 of "9 4S".

    It must count the plays or the turns. Otherwise it may be a card, so it is refused. `earlier` is
    the number of plays in the deals before this one.
    """
    last = None
    for count, (line, play) in enumerate(plays, 1):
        if play.rank:
            number = play.number if play.rank.isdecimal() else ord(play.rank) - ord("A") + 1
            going_on = (1, last, last + 1) if last and play.number else ()
            if number not in (count, earlier + count, (count - 1) // players + 1, *going_on):
                raise line.error(
                    f"This is play {count} of the deal, so the {play.rank} may be a card. Is a "
                    f"play missing? Number it as '{count}.', or write a capture as '9H x 4S 5D'."
                )
        last = play.number


def check_numbers(plays: Iterable[tuple[Line, TypedPlay]]) -> None:
    """Refuse a number that skips. Within a deal they go up by one, stay, or start again at 1."""
    last, since = None, 0
    for line, play in plays:
        since += 1  # a play without a number may have been counted
        if (number := play.number) is None:
            continue
        if last is not None and number != 1 and not last <= number <= last + since:
            doubt = "Is a play missing?" if number > last else "Are the plays out of order?"
            raise line.error(f"The number {number} comes after {last}. {doubt}")
        last, since = number, 0
