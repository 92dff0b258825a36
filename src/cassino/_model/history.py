"""What has happened in a game: plays, finished deals and their scorecards."""

from __future__ import annotations

from typing import NamedTuple, TypeAlias, final

import attrs

from .builds import TableBuild
from .cardset import CardSet, Mask
from .immutable import Immutable
from .moves import Move


@final
@attrs.frozen(match_args=False)
class Play(Immutable):
    """One entry of the public log."""

    seat: int
    """The seat that played."""
    move: Move
    """What it played."""
    sweep: bool
    """Whether the move was a sweep, even if sweeps score nothing."""

    def __str__(self) -> str:
        return f"Seat {self.seat}: {self.move}{' (sweep)' if self.sweep else ''}"


# The log as a state holds it: (earlier plays, seat, move, sweep), so that a play copies nothing.
LinkedLog: TypeAlias = "tuple[LinkedLog, int, Move, bool] | None"


def unlink(log: LinkedLog) -> tuple[Play, ...]:
    plays = []
    while log is not None:
        log, seat, move, sweep = log
        plays.append(Play(seat, move, sweep))
    return tuple(reversed(plays))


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

    @property
    def total(self) -> int:
        """The points of all categories together."""
        cassinos = self.big_cassino + self.little_cassino
        return self.cards + self.spades + cassinos + self.aces + self.sweeps + self.last_capture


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


@final
@attrs.frozen(match_args=False, repr=False)
class Deal(Immutable):
    """A finished deal."""

    piles: tuple[CardSet, ...]
    """Each side's cards, with the leftovers that it was given."""
    sweeps: tuple[int, ...]
    """How many sweeps each side made, whether or not they scored."""
    leftovers: CardSet
    """What lay on the table after the last play. If nobody captured, it is in no pile."""
    last_capturer: int | None
    """The seat that captured last, or None if nobody did."""
    scorecards: tuple[Scorecard, ...]
    """Each side's points."""
    _log: LinkedLog
    _opening: Opening = attrs.field(eq=False)

    @property
    def log(self) -> tuple[Play, ...]:
        """The deal's plays, in order."""
        return unlink(self._log)

    def __repr__(self) -> str:
        return f"<Deal of {len(self.log)} plays, points {[c.total for c in self.scorecards]}>"
