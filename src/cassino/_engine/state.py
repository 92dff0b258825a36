"""`GameState`, the whole truth about a game at one moment, and what it shares with the views."""

from __future__ import annotations

from abc import abstractmethod
from typing import Protocol

from typing_extensions import final

from .._common import Immutable, wrong_type
from .._model.board import Board
from .._model.builds import TableBuild
from .._model.cards import Card, CardSet, Mask, cards_in, mask_of
from .._model.history import Deal, Play
from .._model.moves import Move
from .._model.rules import Rules
from .._rules import dealing, scoring
from .provenance import DealDeck, Provenance, Sample, deck_of
from .shuffle import as_seed

_SHOWN_OF_A_PILE = 8


class _Printer(Protocol):
    def text(self, text: str, /) -> None: ...
    def break_(self) -> None: ...


class Position(Immutable):
    """A state or a view: a board and some hands. In a view, the other seats' hands are empty.

    Every move makes one, so it is immutable as `fractions.Fraction` is: private slots that are
    assigned once, behind read-only properties. That is much quicker than a frozen constructor.
    """

    __slots__ = ("__weakref__", "_board", "_hands", "_last_offered")
    _board: Board
    _hands: tuple[Mask, ...]
    # A cache: the move that was last picked from `legal_moves`, which `apply` need not check again.
    _last_offered: Move | None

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
        """With :attr:`~Rules.stealing`, each side's pile in order, top first; otherwise None."""
        return self._board.ordered_piles or None

    @property
    def sweeps(self) -> tuple[int, ...]:
        """How many sweeps each side has made in this deal, whether or not they score."""
        return self._board.sweeps

    @property
    def scores(self) -> tuple[int, ...]:
        """Each side's points in the game. This deal's are added when it is over."""
        ending = self._board.ending
        return self._board.opening.scores if ending is None else ending.scores

    @property
    def running_scores(self) -> tuple[int, ...]:
        """Each side's score before this deal, plus the points that it can no longer lose in it."""
        return scoring.running_scores(self._board)

    @property
    def carried(self) -> tuple[int, int]:
        """The extra points for most cards and for most spades, from ties in earlier deals.

        Both are 0 unless the rules have :attr:`Ties.CARRY`.
        """
        return self._board.opening.carried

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
        """Which deal of the game this is, from 1. A deal uses up the pack, and is then scored."""
        return len(self._board.earlier_deals) + 1

    @property
    def round_count(self) -> int:
        """How many rounds the deal has. Each starts with new hands.

        With :attr:`~Rules.draw` there are two: while there is a stock, and after it.
        """
        return dealing.round_count(self._board)

    @property
    def round_number(self) -> int:
        """Which round of the deal this is, from 1 to :attr:`round_count`."""
        return dealing.round_number(self._board)

    @property
    def deal_over(self) -> bool:
        """Whether this deal has ended: with its last card, or earlier by :attr:`Finish.AT_ONCE`."""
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
        """The part of equality and the hash that differs between a state and the views."""

    def _made_up(self) -> Mask:
        """The made-up cards that the position shows. A spectator sees none."""
        return 0

    def _is_rest_made_up(self) -> bool:
        """Whether it is still only a guess which cards are out of play."""
        board = self._board
        return board.opening.rest_made_up and (board.previous is None or bool(self._made_up()))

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
        from .._formats.svg import draw  # the one place where a layer looks upwards

        return draw(self)

    def _repr_pretty_(self, printer: _Printer, cycle: bool) -> None:
        """Print the position for IPython, and for a failing example of Hypothesis."""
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


@final
class GameState(Playable):
    """A position, with every hidden card. Get one from :func:`new_game` or :func:`position`.

    Besides the attributes below, it has the :ref:`shared ones <shared-attributes>`, such as the
    table and the scores. ``str`` shows it as text, with every hand.

    Two states are equal if they are the same position now. So ``==`` and ``hash`` ignore the log,
    earlier deals and their number, the seed, which cards are made up, and how the cards of a build
    are grouped.

    >>> print(position(["9H 5H", "9S 2C"], "4C 9[5D+4H]@1"))
    Deal 1, round 6 of 6, seat 0 to move
    Table: 4C 9[5D+4H]@1
    Seat 0: 5H 9H
    Seat 1: 2C 9S (dealer)
    Stock: 0
    Side 0: score 0, pile 0, sweeps 0
    Side 1: score 0, pile 0, sweeps 0
    """

    __slots__ = ("_provenance", "_stock")

    def __init__(
        self, board: Board, hands: tuple[Mask, ...], stock: tuple[Card, ...], provenance: Provenance
    ) -> None:
        self._board = board
        self._hands = hands
        self._last_offered = None
        self._stock = stock
        self._provenance = provenance

    @property
    def hands(self) -> tuple[CardSet, ...]:
        """The cards that each seat holds."""
        return tuple(map(cards_in, self._hands))

    @property
    def stock(self) -> tuple[Card, ...]:
        """The cards still to be dealt or drawn, top first."""
        return self._stock

    @property
    def made_up(self) -> CardSet:
        """The cards in the hands and the stock that are only the library's guess.

        It guesses when you give :func:`position` a number in place of cards, when a record does not
        name them, and in :func:`sample_state`. Once you play a move or deal again, the made-up
        cards count as the real ones, so the state after that has none.

        >>> state = position(["9H 5H", 2], "4C")
        >>> state.made_up == state.hands[1], apply(state, "5H").made_up
        (True, CardSet(''))
        """
        made_up = self._made_up()
        return cards_in(made_up and made_up & (sum(self._hands) | mask_of(self._stock)))

    @property
    def rest_made_up(self) -> bool:
        """Whether it is only a guess which cards are out of play.

        That happens when :func:`position` draws some cards at random and, with
        ``rest_unseen=False``, puts the rest out of play. A view's ``unseen`` is then a guess too.

        >>> position(["9H 5H", 2], "4C", rest_unseen=False).rest_made_up
        True
        """
        return self._is_rest_made_up()

    def with_default_seed(self, seed: int) -> GameState:
        """Make a copy whose later deals are shuffled by this seed, unless it was given one already.

        :param seed: The seed, as for :func:`new_game`.
        :returns: An equal state, with the same cards in this deal.
        :raises InvalidPositionError: If the seed has over 2048 bits.

        >>> end = apply(position(["9H", ""], "9S"), "9H x 9S")
        >>> seeded = apply(position(["9H", ""], "9S", seed=3), "9H x 9S")
        >>> next_deal(end.with_default_seed(3)) == next_deal(seeded)
        True
        """
        seeded = Provenance(as_seed(seed), self._provenance.decks)
        return self if self._provenance.has_given_seed else self._from(seeded)

    def _made_up(self) -> Mask:
        """The made-up cards, without working out a sample's deck. Some may be out of play."""
        deck = self._provenance.decks[-1]
        if isinstance(deck, Sample):
            return deck.made_up if deck.board is self._board else 0
        return deck.made_up_after(self._board.plays_made) if deck and deck.made_up else 0

    def _decks(self) -> list[DealDeck]:
        """The deck of each deal, reconstructed where it is not known."""
        return [*map(deck_of, self._board.deal_ends(), self._provenance.decks)]

    def _given_seed(self) -> int | None:
        """The seed, or None if it is only made up, as for a game that was read without one."""
        return None if self._provenance.unseeded_at is self._board else self._provenance.seed

    def _without_seed(self) -> GameState:
        """This state, with its seed marked as made up."""
        return self._from(self._provenance._replace(unseeded_at=self._board, has_given_seed=False))

    def _with_deck(self, source: DealDeck) -> GameState:
        """This state, with the current deal's `DealDeck` replaced, as to mark made-up cards."""
        return self._from(self._provenance._replace(decks=(*self._provenance.decks[:-1], source)))

    def _from(self, provenance: Provenance) -> GameState:
        return GameState(self._board, self._hands, self._stock, provenance)

    def _hidden(self) -> Mask:
        board = self._board
        face_down = board.face_down
        is_all_in_play = face_down.bit_count() == board.cards_in_hands + board.stock_size
        if is_all_in_play or board.opening.rest_unseen:
            return face_down
        return sum(self._hands) | mask_of(self._stock)

    def _hidden_key(self) -> tuple[object, ...]:
        # Which cards are left over follows from the rest.
        return self._stock, self._board.opening.rest_unseen

    def __reduce__(self) -> tuple[object, ...]:
        return GameState, (self._board, self._hands, self._stock, self._provenance)

    def __str__(self) -> str:
        picture = self._picture([str(hand) for hand in self.hands])
        if not (made_up := self.made_up):
            return picture
        in_stock = len(made_up & self.stock)
        parts = [str(made_up - self.stock), f"{in_stock} in the stock" * bool(in_stock)]
        return f"{picture}\nMade up: {', '.join(filter(None, parts))}"

    def __repr__(self) -> str:
        return f"<GameState: {self._headline()}>"
