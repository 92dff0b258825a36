"""What has happened in a game: plays, finished deals and their scorecards."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple, TypeAlias

import attrs
from typing_extensions import final

from .._common import Immutable
from .builds import TableBuild
from .cards import NO_CARDS, Card, CardSet, Mask, cards_in
from .moves import Move

if TYPE_CHECKING:
    from .board import Board

Carried: TypeAlias = tuple[int, int]  # points that are added to most cards, and to most spades
OrderedPiles: TypeAlias = tuple[tuple[Card, ...], ...]  # by side, from the top; () without stealing

NOTHING_CARRIED: Carried = (0, 0)


@final
@attrs.frozen(match_args=False)
class Play(Immutable):
    """One entry of the public log. Only its seat, move and sweep are compared.

    >>> state = position(["2H 8C", "6C KD"], "6[4S+2C]@1")
    >>> play = apply(state, Build("2H", "4S 2C", 8)).last_play
    >>> play.old_builds, play.new_build
    ((<TableBuild 6[4S+2C]@1>,), <TableBuild 8[4S+2H+2C]@0>)
    """

    seat: int
    """The seat that played."""
    move: Move
    """What it played."""
    sweep: bool
    """Whether the move was a sweep, even if sweeps score nothing."""
    _groups: tuple[Mask, ...] = attrs.field(default=(), eq=False, repr=False)
    old_builds: tuple[TableBuild, ...] = attrs.field(default=(), eq=False, repr=False)
    """The builds that the move captured, raised or joined, as they stood before it."""
    new_build: TableBuild | None = attrs.field(default=None, eq=False, repr=False)
    """The build that the move made, or None."""
    stolen: CardSet = attrs.field(default=NO_CARDS, eq=False, repr=False)
    """The targets that came from piles."""

    @property
    def groups(self) -> tuple[CardSet, ...]:
        """How the move's cards split, as :func:`groups` gave it before the move."""
        return tuple(map(cards_in, self._groups))

    def __str__(self) -> str:
        return f"Seat {self.seat}: {self.move}{' (sweep)' if self.sweep else ''}"


@final
@attrs.frozen(match_args=False)
class Scorecard(Immutable):
    """One side's points in one deal, by category."""

    cards: int
    """Points for most cards."""
    spades: int
    """Points for most spades, for each spade and for the jack of spades."""
    big_cassino: int
    """Points for the ten of diamonds."""
    little_cassino: int
    """Points for the two of spades."""
    aces: int
    """Points for aces."""
    sweeps: int
    """Points for sweeps."""
    last_capture: int
    """Points for the last capture."""
    bonuses: int = 0
    """Points for the rules' :attr:`~Scoring.bonuses`."""

    @property
    def total(self) -> int:
        """The points of all categories together."""
        named = self.big_cassino + self.little_cassino + self.aces + self.bonuses
        return self.cards + self.spades + named + self.sweeps + self.last_capture


class Opening(NamedTuple):
    """What everybody saw when a deal was dealt, or a position composed."""

    dealer: int
    to_move: int
    scores: tuple[int, ...]
    hand_sizes: tuple[int, ...]
    stock_size: int
    loose: Mask
    builds: tuple[TableBuild, ...]
    piles: tuple[Mask, ...]
    sweeps: tuple[int, ...]
    last_capturer: int | None
    rest_unseen: bool = False  # whether there are cards left over that might be anywhere
    carried: Carried = NOTHING_CARRIED
    ordered_piles: OrderedPiles = ()


def _plays_of(log: Board | tuple[Play, ...]) -> tuple[Play, ...]:
    return log if isinstance(log, tuple) else log.plays()


@final
@attrs.frozen(match_args=False, repr=False)
class Deal(Immutable):
    """A finished deal."""

    piles: tuple[CardSet, ...]
    """Each side's cards, with the leftovers that it was given."""
    sweeps: tuple[int, ...]
    """How many sweeps each side made, whether or not they scored."""
    leftovers: CardSet
    """What lay on the table after the last play. If nobody captured, it is in no pile. A deal
    that ended with cards in hand has none."""
    last_capturer: int | None
    """The seat that captured last, or None if nobody did."""
    scorecards: tuple[Scorecard, ...]
    """Each side's points."""
    # The board after the last play; or, in a deal that was loaded by itself, only the plays.
    _log: Board | tuple[Play, ...] = attrs.field(eq=_plays_of)
    _opening: Opening = attrs.field(eq=False)

    @property
    def log(self) -> tuple[Play, ...]:
        """The deal's plays, in order."""
        return _plays_of(self._log)

    def __repr__(self) -> str:
        return f"<Deal of {len(self.log)} plays, points {[c.total for c in self.scorecards]}>"
