"""The switches that tell one table's Cassino from another's."""

from __future__ import annotations

from typing import TYPE_CHECKING

import attrs
from typing_extensions import final

from .._common import Immutable, instance, whole_number
from .cards import CardLike, as_card
from .description import describe
from .errors import InvalidPositionError, InvalidRulesError
from .points import Scoring
from .switches import (
    EXACT_PRIZES,
    FaceCapture,
    Finish,
    MustCapture,
    Pack,
    Ties,
    bounds,
    evolve,
    short_repr,
    takes_the_fields_of,
    validate,
)
from .values import CardValues, Valuation, valuation_of

MAX_SEATS = 6

_SCORING_FIELDS = attrs.fields_dict(Scoring).keys()


@final
@attrs.frozen(kw_only=True, cache_hash=True, repr=False)
class Rules(Immutable):
    """The rules of a game. Each keyword is also an attribute, and the defaults are :data:`CLASSIC`.

    :param players: The number of seats: 2 to 6.
    :param partnerships: Whether seats 0 and 2 score together against seats 1 and 3.
    :param pack: The cards that are played with.
    :param hand_size: How many cards a seat is dealt at a time: 1 to 16. A last round may be
        shorter.
    :param table_size: How many cards are dealt to the table: 0 to 12.
    :param draw: Whether the mover draws from the stock after each play, instead of new hands being
        dealt.
    :param values: What the cards count for.
    :param faces: How many cards of its rank a face (a jack, queen or king) takes. It has no effect
        where faces have values.
    :param must_capture: Whether a card that can capture has to, and how much it has to take.
    :param builds_in_sums: Whether a capture may count a build of one group in a sum, as when a ten
        takes a 4 and a build of 6.
    :param five_clears: Whether the five of spades may capture everything on the table.
    :param stealing: Whether piles lie face up, and a move may take cards from the top of other
        sides' piles.
    :param building: Whether there are build moves.
    :param multiple_builds: Whether a build may have several groups, as in ``9[5H+4C|9D]``.
    :param face_builds: Whether faces without a value may be built on faces of their rank, as 11, 12
        or 13.
    :param one_build: Whether a seat may own only one build at a time.
    :param merge_equal_builds: Whether a build move must take in every build of its value.
    :param add_to_opponent: Whether a seat may add to another side's build, keeping its value.
    :param add_for_partner: Whether a seat may add to its partner's build without holding a card
        that captures it. The build stays the partner's.
    :param raise_own_build: Whether a seat may raise a build that it owns, as a 2 raises a 6 to 8.
    :param raise_partner_build: Whether a seat may raise its partner's build.
    :param raise_with_loose: Whether loose cards may join the played card in raising a build.
    :param owner_may_trail: Whether a seat may trail while it owns a build.
    :param owner_may_trail_last_round: Whether a seat may trail while it owns a build, once the
        stock is empty.
    :param scoring: The points to be won in a deal.
    :param target: The points that win the game: at least 1.
    :param finish: How the game is won.
    :raises InvalidRulesError: If a number is out of range, if the pack is too small for the deal,
        or if fields do not go together, such as partnerships and three players.
    :raises TypeError: If a field has the wrong type.

    >>> Rules(values=CardValues.ROYAL, draw=True) == ROYAL.replace(draw=True)
    True
    """

    # Seats and dealing
    players: int = attrs.field(default=2, metadata=bounds(2, MAX_SEATS))
    partnerships: bool = False
    pack: Pack = Pack.FULL
    hand_size: int = attrs.field(default=4, metadata=bounds(1, 16))
    table_size: int = attrs.field(default=4, metadata=bounds(0, 12))
    draw: bool = False

    # Values and capturing
    values: CardValues = CardValues.CLASSIC
    faces: FaceCapture = FaceCapture.ONE
    must_capture: MustCapture = MustCapture.NO
    builds_in_sums: bool = False
    five_clears: bool = False
    stealing: bool = False

    # Making and joining builds
    building: bool = True
    multiple_builds: bool = True
    face_builds: bool = False
    one_build: bool = False
    merge_equal_builds: bool = False
    add_to_opponent: bool = True
    add_for_partner: bool = False

    # Raising builds
    raise_own_build: bool = True
    raise_partner_build: bool = True
    raise_with_loose: bool = False

    # Trailing while owning a build
    owner_may_trail: bool = False
    owner_may_trail_last_round: bool = False

    # Scoring and winning
    scoring: Scoring = attrs.field(default=Scoring())
    target: int = attrs.field(default=21, metadata=bounds(1))
    finish: Finish = Finish.HIGHEST

    def __attrs_post_init__(self) -> None:
        validate(self)
        if self.partnerships and self.players != 4:
            raise InvalidRulesError(f"partnerships need players=4, not players={self.players}")
        if (stock := self.plays_in_a_deal - self.players * self.hand_size) < 0:
            raise InvalidRulesError(
                f"players={self.players}, hand_size={self.hand_size} and "
                f"table_size={self.table_size} need {len(self.pack.cards) - stock} cards, "
                f"but pack={self.pack.name} has {len(self.pack.cards)}"
            )
        for bonus in self.scoring.bonuses:
            if strays := bonus.cards - self.pack.cards:
                raise InvalidRulesError(f"bonuses name {strays}, which pack={self.pack.name} lacks")
        self.scoring._check_game_can_end(self.pack, has_stock=stock > 0)
        if self.must_capture in (MustCapture.EQUAL, MustCapture.ALL):
            needs = f"needs must_capture=NO or IF_ABLE, not {self.must_capture.name}"
            if self.stealing:
                raise InvalidRulesError(f"stealing {needs}")
            if self.values is CardValues.CHOICE:
                raise InvalidRulesError(f"values=CHOICE {needs}")
        self._check_finish()

    def _check_finish(self) -> None:
        if self.finish is Finish.AT_ONCE and self.stealing:
            raise InvalidRulesError(
                "finish=AT_ONCE cannot go with stealing, since no card in a pile is secured"
            )
        if self.finish is Finish.LOWEST and self.must_capture is MustCapture.NO:
            raise InvalidRulesError(
                "finish=LOWEST needs a must_capture other than NO, or nobody would ever capture"
            )
        if self.finish is Finish.EXACT:
            for short, prize in EXACT_PRIZES.items():
                if (points := getattr(self.scoring, prize)) != short:
                    raise InvalidRulesError(f"finish=EXACT needs {prize}={short}, not {points}")
            if (ties := self.scoring.ties) is not Ties.NOBODY:
                raise InvalidRulesError(f"finish=EXACT needs ties=NOBODY, not {ties.name}")

    def __repr__(self) -> str:
        return short_repr(self)

    @takes_the_fields_of(lambda: _RulesAndScoring)
    def replace(self, **changes: object) -> Rules:
        """Make a changed copy.

        :param changes: New values, by the name of a field of :class:`Rules` or :class:`Scoring`.
        :returns: The copy.
        :raises InvalidRulesError: As the constructors do.

        >>> FINNISH.replace(target=21, sweep=2).scoring == FINNISH.scoring.replace(sweep=2)
        True
        """
        known = [*attrs.fields_dict(Rules), *_SCORING_FIELDS]
        for name in changes.keys() - known:
            from difflib import get_close_matches  # which is slow to import

            hint = "".join(f" Did you mean {near}?" for near in get_close_matches(name, known, 1))
            raise TypeError(f"{name} is no field of Rules or Scoring.{hint}")
        if points := {name: changes.pop(name) for name in _SCORING_FIELDS & changes.keys()}:
            scoring = instance(changes.get("scoring", self.scoring), Scoring, "scoring")
            changes["scoring"] = evolve(scoring, points)
        return evolve(self, changes)

    @property
    def side_count(self) -> int:
        """How many sides keep a score."""
        return 2 if self.partnerships else self.players

    @property
    def plays_in_a_deal(self) -> int:
        """How many plays a deal has, if it is played to its last card."""
        return len(self.pack.cards) - self.table_size

    @property
    def _valuation(self) -> Valuation:
        return valuation_of(self.values, self.pack, self.face_builds)

    def side_of(self, seat: int) -> int:
        """Tell which side a seat scores for.

        :param seat: A seat, from 0.
        :returns: Its side, from 0.
        :raises InvalidPositionError: If there is no such seat.
        """
        return as_seat(self, seat) % self.side_count

    def capture_values(self, card: CardLike) -> tuple[int, ...]:
        """Tell at which values a card captures.

        :param card: A card or its text.
        :returns: The values in rising order; none for a classic face.
        :raises NotationError: If the text is not a card.

        >>> ROYAL.capture_values("AS"), FINNISH.capture_values("TD"), CLASSIC.capture_values("KH")
        ((1, 14), (16,), ())
        """
        return self._valuation.cards[as_card(card).index].capture_values

    def table_values(self, card: CardLike) -> tuple[int, ...]:
        """Tell what a card counts for on the table, or when it is played into a build.

        :param card: A card or its text.
        :returns: The values in rising order; none for a classic face.
        :raises NotationError: If the text is not a card.
        """
        return self._valuation.cards[as_card(card).index].table_values

    def describe(self) -> str:
        """Put the rules in force into words for players.

        :returns: Plain text in the current :func:`language`, with a short paragraph on each line.
            In English it is ASCII.

        >>> print(SIMPLE.describe().splitlines()[2])
        Your turn: Play one card to capture, or to trail it (lay it on the table).
        """
        return describe(self)


if TYPE_CHECKING:

    @attrs.frozen(kw_only=True)
    class _RulesAndScoring(Rules, Scoring):  # type: ignore[misc]
        """Only its keywords are of use."""


def as_seat(rules: Rules, seat: object, name: str = "seat") -> int:
    return whole_number(seat, name, 0, rules.players - 1, error=InvalidPositionError)
