"""The public side of a position, which a state and a view have in common."""

from __future__ import annotations

from abc import abstractmethod

import attrs

from .arguments import wrong_type
from .builds import TableBuild
from .cardset import CardSet, Mask, cards_in
from .history import Deal, LinkedLog, Opening, Play, unlink
from .immutable import Immutable
from .rules import HAND_SIZE, PLAYS_IN_A_DEAL, Rules


@attrs.frozen(eq=False)
class Standing:
    """What changes only when a deal starts or ends, kept apart so that a play need not copy it."""

    rules: Rules
    opening: Opening
    deals: tuple[Deal, ...]
    scores: tuple[int, ...]
    deal_over: bool = False
    winner: int | None = None


@attrs.frozen(eq=False, repr=False, match_args=False)
class Situation(Immutable):
    """A state or a view. In a view, the other seats' masks in `_hands` are empty."""

    _standing: Standing
    _hands: tuple[Mask, ...]
    _loose: Mask
    _builds: tuple[TableBuild, ...]
    _piles: tuple[Mask, ...]
    _sweeps: tuple[int, ...]
    _to_move: int
    _last_capturer: int | None
    _log: LinkedLog

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return self._standing.rules

    @property
    def loose(self) -> CardSet:
        """The table cards that are in no build."""
        return cards_in(self._loose)

    @property
    def builds(self) -> tuple[TableBuild, ...]:
        """The builds on the table, in rising order of value."""
        return self._builds

    @property
    def piles(self) -> tuple[CardSet, ...]:
        """The cards that each side has captured in this deal."""
        return tuple(map(cards_in, self._piles))

    @property
    def sweeps(self) -> tuple[int, ...]:
        """How many sweeps each side has made in this deal, whether or not they score."""
        return self._sweeps

    @property
    def scores(self) -> tuple[int, ...]:
        """Each side's points in the game. They take in this deal once it is over."""
        return self._standing.scores

    @property
    def dealer(self) -> int:
        """The seat that dealt this deal."""
        return self._standing.opening.dealer

    @property
    def to_move(self) -> int:
        """The seat whose turn it is. After a deal, the seat after the dealer."""
        return self._to_move

    @property
    def last_capturer(self) -> int | None:
        """The seat that captured last in this deal, or None."""
        return self._last_capturer

    @property
    def deal_number(self) -> int:
        """Which deal of the game this is, from 1."""
        return len(self.deals) + (not self.deal_over)

    @property
    def round_count(self) -> int:
        """How many rounds the deal has. With ``draw`` there are two."""
        if self.rules.draw:
            return 2
        dealt = HAND_SIZE * self.rules.players
        # A composed position can have a longer stock than any dealt one.
        return max(PLAYS_IN_A_DEAL // dealt, self._standing.opening.stock_size // dealt + 1)

    @property
    def round_number(self) -> int:
        """Which round this is, from 1. With ``draw``, the second starts when the stock is empty."""
        if self.rules.draw:
            return 1 if self._count_stock() else 2
        return self.round_count - self._count_stock() // (HAND_SIZE * self.rules.players)

    @property
    def deal_over(self) -> bool:
        """Whether every card of this deal has been played."""
        return self._standing.deal_over

    @property
    def game_over(self) -> bool:
        """Whether a side has won."""
        return self._standing.winner is not None

    @property
    def winner(self) -> int | None:
        """The side that has won, or None."""
        return self._standing.winner

    @property
    def log(self) -> tuple[Play, ...]:
        """This deal's plays, in order."""
        return unlink(self._log)

    @property
    def deals(self) -> tuple[Deal, ...]:
        """The finished deals, this one included once it is over."""
        return self._standing.deals

    @abstractmethod
    def _count_stock(self) -> int: ...

    @abstractmethod
    def _hidden_key(self) -> tuple[object, ...]:
        """What a state or a view compares, besides what they share."""

    def _key(self) -> tuple[object, ...]:
        # The scores from before the deal, since they decide whether its sweeps count.
        opening = self._standing.opening
        turn = self._to_move, opening.dealer, self._last_capturer
        cards = self._hands, self._loose, self._builds, self._piles
        return cards, turn, self._sweeps, opening.scores, self.rules, self._hidden_key()

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Situation) and type(other) is type(self):
            return self._key() == other._key()
        return NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def _repr_svg_(self) -> str:
        from .._formats.svg import draw  # the one place where the model looks upwards

        return draw(self)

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
        lines.append(f"Stock: {self._count_stock()}")
        for side, pile in enumerate(self.piles):
            taken = f"pile {len(pile)}, sweeps {self.sweeps[side]}"
            lines.append(f"Side {side}: score {self.scores[side]}, {taken}")
        return "\n".join(lines)


def as_situation(state: object) -> Situation:
    if not isinstance(state, Situation):
        raise wrong_type("state", "a GameState or a PlayerView", state)
    return state
