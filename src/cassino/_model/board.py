"""All that is public about a game at one moment."""

from __future__ import annotations

from collections.abc import Callable
from operator import attrgetter
from typing import NamedTuple, TypeAlias

import attrs

from .._common import Memo
from .builds import TableBuild, builds_touched, on_table
from .cards import Mask, cards_in
from .history import Deal, Opening, OrderedPiles, Play
from .moves import Build, Move
from .rules import Rules
from .values import Valuation, ValuedCard, ValueSet


@attrs.frozen(eq=False)
class MovegenTables:
    """Lookup tables that let the generator skip cards that can neither capture nor build."""

    # For each card: the card, its sums and its table cards. To capture it needs one of either.
    cards: list[tuple[ValuedCard, ValueSet, Mask]]
    # By the table's sums, for each card: the cards that could take its builds. The hand needs one.
    needed_in_hand: Memo[ValueSet, tuple[Mask, ...]]
    is_free: bool  # true unless `must_capture` restricts trails or captures


FindGroups: TypeAlias = Callable[["Board", Move], tuple[Mask, ...]]


class Ending(NamedTuple):
    """How things stand once a deal is over."""

    deals: tuple[Deal, ...]  # the finished deals, this one included
    scores: tuple[int, ...]
    winner: int | None


class HandConstraint(NamedTuple):
    """A fact that builds have proved: the seat holds one of these cards.

    A seat with several constraints holds a different card for each.
    """

    seat: int
    takers: Mask


@attrs.define(eq=False, repr=False, weakref_slot=False, getstate_setstate=False)
class Board:
    """A state or a view without its hands and stock.

    A board changes only while the play that makes it is worked out. Each links to the one before,
    so the chain is the deal's log, and a play copies nothing.
    """

    rules: Rules
    valuation: Valuation
    opening: Opening
    earlier_deals: tuple[Deal, ...]

    loose: Mask
    builds: tuple[TableBuild, ...]
    piles: tuple[Mask, ...]
    ordered_piles: OrderedPiles
    sweeps: tuple[int, ...]
    last_capturer: int | None
    to_move: int
    cards_in_hands: int
    stock_size: int

    previous: Board | None = None
    move: Move | None = None
    # How the move's cards split; or a function that works this out from `previous` and `move`.
    known_groups: tuple[Mask, ...] | FindGroups = ()
    ending: Ending | None = None

    # Worked out when they are first asked for, and never pickled.
    movegen_tables: MovegenTables | None = attrs.field(default=None, init=False)
    known_play: Play | None = attrs.field(default=None, init=False)
    known_constraints: tuple[HandConstraint, ...] | None = attrs.field(default=None, init=False)

    @staticmethod
    def at(opening: Opening, rules: Rules, earlier_deals: tuple[Deal, ...]) -> Board:
        """The board before a deal's first play."""
        return Board(
            rules,
            rules._valuation,
            opening,
            earlier_deals,
            opening.loose,
            opening.builds,
            opening.piles,
            opening.ordered_piles,
            opening.sweeps,
            opening.last_capturer,
            opening.to_move,
            cards_in_hands=sum(opening.hand_sizes),
            stock_size=opening.stock_size,
        )

    def successor(self, move: Move, groups: tuple[Mask, ...] | FindGroups) -> Board:
        """Start the next board: a copy with the move logged, for its chapter to change."""
        after = _new(Board)
        after.rules = self.rules
        after.valuation = self.valuation
        after.opening = self.opening
        after.earlier_deals = self.earlier_deals
        after.loose = self.loose
        after.builds = self.builds
        after.piles = self.piles
        after.ordered_piles = self.ordered_piles
        after.sweeps = self.sweeps
        after.last_capturer = self.last_capturer
        after.to_move = self.to_move
        after.cards_in_hands = self.cards_in_hands - 1
        after.stock_size = self.stock_size
        after.movegen_tables = self.movegen_tables
        after.previous = self
        after.move = move
        after.known_groups = groups
        after.ending = after.known_play = after.known_constraints = None
        return after

    def copy(self) -> Board:
        return Board(*_arguments(self))

    def remove(self, targets: Mask) -> None:
        """Lift loose cards and whole builds from the table."""
        loose = self.loose & targets
        if loose != targets:
            self.builds = builds_touched(self.builds, ~targets)
        self.loose ^= loose

    def add_to_pile(self, seat: int, cards: Mask) -> None:
        piles = [*self.piles]
        piles[self.side_of(seat)] |= cards
        self.piles = tuple(piles)

    def add_sweep(self, seat: int) -> None:
        sweeps = [*self.sweeps]
        sweeps[self.side_of(seat)] += 1
        self.sweeps = tuple(sweeps)

    @property
    def groups(self) -> tuple[Mask, ...]:
        """How the cards of the move that led here split into groups."""
        if isinstance(self.known_groups, tuple):
            return self.known_groups
        assert self.previous is not None
        assert self.move is not None
        return self.known_groups(self.previous, self.move)

    @property
    def table(self) -> Mask:
        return on_table(self.loose, self.builds)

    @property
    def face_up(self) -> Mask:
        """Every card that all have seen."""
        return self.table | sum(self.piles)

    @property
    def face_down(self) -> Mask:
        """Every card of the pack that is not face up."""
        return self.rules.pack.cards.mask ^ self.face_up

    @property
    def plays_made(self) -> int:
        """How many plays this deal has had."""
        opening = self.opening
        return sum(opening.hand_sizes) + opening.stock_size - self.cards_in_hands - self.stock_size

    def side_of(self, seat: int) -> int:
        return seat % len(self.piles)

    def chain(self) -> list[Board]:
        """This deal's boards, from its opening to this one."""
        boards = [self]
        while (previous := boards[-1].previous) is not None:
            boards.append(previous)
        return boards[::-1]

    def deal_ends(self) -> list[Board]:
        """The last board of each of the game's deals. For the current deal, that is this one."""
        earlier = (deal._log for deal in self.earlier_deals)
        return [*(board for board in earlier if isinstance(board, Board)), self]

    def last_play(self) -> Play | None:
        """The play that led to this board, or None at a deal's opening."""
        before, move = self.previous, self.move
        if self.known_play is None and before is not None and move is not None:
            made = builds_touched(self.builds, move.targets.mask)
            self.known_play = Play(
                seat=before.to_move,
                move=move,
                sweep=self.sweeps != before.sweeps,
                groups=self.groups,
                old_builds=builds_touched(before.builds, move.targets.mask),
                new_build=made[0] if isinstance(move, Build) else None,
                stolen=cards_in(move.targets.mask & sum(before.piles)),
            )
        return self.known_play

    def plays(self) -> tuple[Play, ...]:
        plays = []
        board: Board | None = self
        while board is not None and (play := board.known_play or board.last_play()):
            plays.append(play)
            board = board.previous
        return tuple(reversed(plays))

    def has_same_log(self, other: Board) -> bool:
        """Whether two otherwise equal boards have equal logs. It is quicker than making them."""
        ours, theirs = self, other
        while ours is not theirs:
            if ours.move != theirs.move or (ours.to_move, ours.sweeps) != (
                theirs.to_move,
                theirs.sweeps,
            ):
                return False
            if ours.previous is None or theirs.previous is None:
                break
            ours, theirs = ours.previous, theirs.previous
        return True

    def __reduce__(self) -> tuple[object, ...]:
        return Board, _arguments(self)


_new = object.__new__
_arguments = attrgetter(*(field.name for field in attrs.fields(Board) if field.init))
