"""What a state and the views have in common."""

from __future__ import annotations

from abc import abstractmethod
from typing import Protocol

from ..._common import Immutable, wrong_type
from ..._model.board import Board
from ..._model.builds import TableBuild
from ..._model.cards import Card
from ..._model.cardset import CardSet, Mask, cards_in
from ..._model.history import Deal, Play
from ..._model.rules import Rules
from ..._rules import dealing, scoring

_SHOWN_OF_A_PILE = 8


class _Printer(Protocol):
    def text(self, text: str, /) -> None: ...
    def break_(self) -> None: ...


class Position(Immutable):
    """A state or a view: a board and some hands. In a view, the other seats' hands are empty.

    Every move makes one, so it is immutable as `fractions.Fraction` is: private slots that are
    assigned once, behind read-only properties. That is much quicker than a frozen constructor.
    """

    __slots__ = ("__weakref__", "_board", "_hands")
    _board: Board
    _hands: tuple[Mask, ...]

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return self._board.rules

    @property
    def loose(self) -> CardSet:
        """The table cards that are in no build."""
        return cards_in(self._board.loose)

    @property
    def builds(self) -> tuple[TableBuild, ...]:
        """The builds on the table, in rising order of value."""
        return self._board.builds

    @property
    def piles(self) -> tuple[CardSet, ...]:
        """The cards that each side has captured in this deal."""
        return tuple(map(cards_in, self._board.piles))

    @property
    def ordered_piles(self) -> tuple[tuple[Card, ...], ...] | None:
        """With ``stealing``, each side's pile from its top; otherwise None."""
        return self._board.ordered_piles or None

    @property
    def carried(self) -> tuple[int, int]:
        """The points that earlier deals' ties left to this deal's most cards and most spades."""
        return self._board.opening.carried

    @property
    def sweeps(self) -> tuple[int, ...]:
        """How many sweeps each side has made in this deal, whether or not they score."""
        return self._board.sweeps

    @property
    def scores(self) -> tuple[int, ...]:
        """Each side's points in the game. They take in this deal once it is over."""
        ending = self._board.ending
        return self._board.opening.scores if ending is None else ending.scores

    @property
    def running_scores(self) -> tuple[int, ...]:
        """Each side's score before this deal, plus the points that it can no longer lose in it."""
        return scoring.running_scores(self._board)

    @property
    def dealer(self) -> int:
        """The seat that dealt this deal."""
        return self._board.opening.dealer

    @property
    def to_move(self) -> int:
        """The seat whose turn it is. After a deal, the seat after the dealer."""
        return self._board.to_move

    @property
    def last_capturer(self) -> int | None:
        """The seat that captured last in this deal, or None."""
        return self._board.last_capturer

    @property
    def deal_number(self) -> int:
        """Which deal of the game this is, from 1."""
        return len(self._board.earlier_deals) + 1

    @property
    def round_count(self) -> int:
        """How many rounds the deal has. With ``draw`` and a stock there are two."""
        return dealing.round_count(self._board)

    @property
    def round_number(self) -> int:
        """Which round this is, from 1. With ``draw``, the second starts when the stock is empty."""
        return dealing.round_number(self._board)

    @property
    def deal_over(self) -> bool:
        """Whether this deal has ended: with its last card, or with a side going out at once."""
        return self._board.ending is not None

    @property
    def game_over(self) -> bool:
        """Whether a side has won."""
        return self.winner is not None

    @property
    def winner(self) -> int | None:
        """The side that has won, or None."""
        return None if self._board.ending is None else self._board.ending.winner

    @property
    def log(self) -> tuple[Play, ...]:
        """This deal's plays, in order."""
        return self._board.plays()

    @property
    def last_play(self) -> Play | None:
        """The last of :attr:`log`, or None before this deal's first play."""
        return self._board.last_play()

    @property
    def deals(self) -> tuple[Deal, ...]:
        """The finished deals, this one included once it is over."""
        ending = self._board.ending
        return self._board.earlier_deals if ending is None else ending.deals

    @abstractmethod
    def _hidden(self) -> Mask:
        """Every card that is face down and not known to be out of play."""

    @abstractmethod
    def _hidden_key(self) -> tuple[object, ...]:
        """What a state or a view compares, besides what they share."""

    def _key(self) -> tuple[object, ...]:
        board = self._board
        turn = board.to_move, board.opening.dealer, board.last_capturer
        cards = self._hands, board.loose, board.builds, board.piles, board.ordered_piles
        # The scores from before the deal, since they decide what counts in it.
        points = board.sweeps, board.opening.scores, board.opening.carried
        return cards, turn, points, board.rules, self._hidden_key()

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Position) and type(other) is type(self):
            return self._key() == other._key()
        return NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def _repr_svg_(self) -> str:
        from ..._formats.svg import draw  # the one place where a layer looks upwards

        return draw(self)

    def _repr_pretty_(self, printer: _Printer, cycle: bool) -> None:
        """So that a failing example of Hypothesis shows the position, and not its insides."""
        printer.text(repr(self))
        for line in (*str(self).splitlines()[1:], repr(self.rules)):
            printer.break_()
            printer.text(f"  {line}")

    def _headline(self) -> str:
        if self.game_over:
            return f"deal {self.deal_number}, side {self.winner} has won"
        if self.deal_over:
            return f"deal {self.deal_number} is over"
        rounds = f"round {self.round_number} of {self.round_count}"
        return f"deal {self.deal_number}, {rounds}, seat {self.to_move} to move"

    def _picture(self, hands: list[str]) -> str:
        table = " ".join(map(str, (*self.loose, *self.builds)))
        lines = [self._headline().capitalize(), f"Table: {table or '-'}"]
        for seat, hand in enumerate(hands):
            lines.append(f"Seat {seat}: {hand or '-'}{' (dealer)' if seat == self.dealer else ''}")
        lines.append(f"Stock: {self._board.stock_size}")
        for side, pile in enumerate(self.piles):
            taken = f"pile {len(pile)}, sweeps {self.sweeps[side]}"
            lines.append(f"Side {side}: score {self.scores[side]}, {taken}{self._top_of(side)}")
        if any(self.carried):
            lines.append("Carried: {} for most cards, {} for most spades".format(*self.carried))
        return "\n".join(lines)

    def _top_of(self, side: int) -> str:
        if not (pile := self.ordered_piles and self.ordered_piles[side]):
            return ""
        more = " ..." * (len(pile) > _SHOWN_OF_A_PILE)
        return f", from the top {' '.join(map(str, pile[:_SHOWN_OF_A_PILE]))}{more}"


class Playable(Position):
    """A position that has a hand to play from."""

    __slots__ = ()


def as_position(state: object) -> Position:
    if not isinstance(state, Position):
        raise wrong_type("state", "a GameState, a PlayerView or a PublicView", state)
    return state


def as_playable(state: object) -> Playable:
    if not isinstance(state, Playable):
        raise wrong_type("state", "a GameState or a PlayerView", state)
    return state
