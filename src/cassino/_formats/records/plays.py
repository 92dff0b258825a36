"""The line of a play: its number, who plays, the move, and a mark for a sweep."""

import re
from functools import lru_cache
from typing import NamedTuple

from ..._model.board import Board
from ..._model.cards import RANK_LETTERS, quote
from ..._model.errors import NotationError
from ..._model.notation import TypedMove, read_move
from .lines import MARKS, tidy

# What follows a played card. Before it, 9 or "Jack" is that card, and no number or name.
_NOT_A_CARD = r"(?! ?(?:[+×=]|X(?![A-Z]{3})|(?:ON|OF|PLUS)\b|(?:TAKE|CAPTURE)(?!.*WITH)|TRAILS?$))"
_NUMBER = (
    r"(?:(?:TURN|PLAY|MOVE|ROUND|NO\.?) ?)?(?:[0-9]+ ?(?:\.+\)?|[):])|#[0-9]+ ?:|[(\[][0-9]+[)\]]"
    rf"|#?(?P<bare>[0-9]{{1,9}})(?:,? {_NOT_A_CARD}|[-–—])|\(?(?P<letter>[A-Z])[.)])"
)
_MOVE = r"(?P<move>(?![0-9]+\.)\w[^:]*?)?(?P<sweep>[ ,!–—-]{0,3}\(?SWEEP\)?)?"
_ONLY_A_NUMBER = re.compile(r"(?i)[\W_]*(?:play \d+|\d+\.)[\W_]*(?:#.*)?")  # and no trail of a rank


class TypedPlay(NamedTuple):
    move: TypedMove
    seats: list[int]  # that it may name as its player, if it names one
    label: str  # in front of it, if that could as well be a rank
    sweep: bool  # whether it is marked as one

    def move_at(self, board: Board, names: tuple[str, ...]) -> TypedMove:
        """The move, if the rest of the line is true."""
        to_move, label = board.to_move, self.label
        if self.seats and to_move not in self.seats:
            who = f"seat {to_move}'s turn" + (f" ({names[to_move]})" if names else "")
            raise NotationError(f"It is {who}. Seats count from 0. Is a play missing?")
        if label:
            made = board.plays_made
            number = int(label) if label.isdecimal() else ord(label) - ord("A") + 1
            in_game = made + 1 + sum(end.plays_made for end in board.deal_ends()[:-1])
            if number not in (made + 1, in_game, made // board.rules.players + 1):
                raise NotationError(
                    f"This is play {made + 1} of the deal, so the {label} may be a card. Number "
                    f"the play as '{made + 1}.', or write a capture as '9H x 4S 5D'."
                )
        return self.move


@lru_cache(maxsize=64)  # notes are gone through twice, and a deal has at most 52 plays
def read_play(words: str, typed: str, names: tuple[str, ...] = ()) -> TypedPlay:
    """`words` is the tidied line. All but the move may be left out."""
    form, tidy_names = _form(names)
    if not (found := form.fullmatch(words)):
        raise NotationError(
            f"Cannot read {quote(typed.strip())}. Write a play as '12. Seat 0: 9H x 4S 5D', with "
            "or without the number and the seat, for which a name from a Players line will do. "
            "Put 'Comment:' or '# ' before anything else."
        )
    bare, letter, seat, name, move, sweep = found.groups()
    if not move or (move[-1].isdecimal() and _ONLY_A_NUMBER.fullmatch(typed)):
        raise NotationError(
            f"{quote(typed.strip())} has no play. Put the player and the play on one line, "
            "as in 'Seat 0: 7H'."
        )
    seats = [int(seat)] if seat else [at for at, other in enumerate(tidy_names) if other == name]
    label = bare or (letter if letter and letter in RANK_LETTERS else "")
    return TypedPlay(read_move(move), seats, label, bool(sweep))


@lru_cache(maxsize=32)
def _form(typed_names: tuple[str, ...]) -> tuple[re.Pattern[str], list[str]]:
    """With the names as it finds them."""
    names = [*map(tidy, typed_names)]
    longest_first = sorted(filter(None, names), key=len, reverse=True)
    name = rf"(?:{'|'.join(map(re.escape, longest_first)) or '(?!)'})(?!\w){_NOT_A_CARD}"
    marks = f"[{re.escape(MARKS)}]{{0,9}}"
    who = rf"(?:SEAT ?#?(?P<seat>[0-9]{{1,9}})\b|(?P<name>{name}))[ ._]{{0,3}}:?"
    return re.compile(f"(?:(?!{name}){_NUMBER}{marks})?(?:{who}{marks})?{_MOVE}"), names
