"""Scoring deals that are played with real cards, as a score sheet would."""

from collections.abc import Iterable, Sequence

import attrs
from typing_extensions import final

from .._common import Immutable, instance, whole_number
from .._model.cards import DECK, SPADES, CardSet, CardsLike, as_cards, as_mask, cards_in
from .._model.errors import InvalidPositionError
from .._model.history import NOTHING_CARRIED, Scorecard
from .._model.presets import CLASSIC
from .._model.rules import Rules
from .._rules import dealing, scoring, winning
from .._rules.scoring import DealTotals
from .arguments import one_for_each, read_by_side, read_carried, read_seat, refuse_repeats


@final
@attrs.frozen(init=False, repr=False)
class Tally(Immutable):
    """A pile of real cards as players count it, for :func:`settle` and :func:`score_piles`.

    :param cards: How many cards it has.
    :param spades: How many of them are spades.
    :param named: The cards in it that score by themselves or are in a bonus. Plain spades need no
        naming.
    :raises InvalidPositionError: If no pile could be like this.
    :raises NotationError: If text is not a card.

    >>> Tally(28, 8, "as ah 10d")
    Tally(28, 8, 'AH AS TD')
    """

    cards: int
    """How many cards the pile has."""
    spades: int
    """How many of them are spades."""
    named: CardSet
    """The cards in it that score by themselves or are in a bonus. Plain spades need no naming."""

    def __init__(self, cards: int, spades: int, named: CardsLike = "") -> None:
        cards = whole_number(cards, "cards", 0, len(DECK), error=InvalidPositionError)
        spades = whole_number(spades, "spades", 0, SPADES.bit_count(), error=InvalidPositionError)
        mask = as_mask(named, "named")
        if spades > cards:
            raise InvalidPositionError(f"A pile of {cards} cannot hold {spades} spades.")
        for some, room in ((mask & SPADES, spades), (mask & ~SPADES, cards - spades)):
            if some.bit_count() > room:
                raise InvalidPositionError(
                    f"With cards={cards} and spades={spades}, a pile cannot hold {cards_in(some)}."
                )
        object.__setattr__(self, "cards", cards)
        object.__setattr__(self, "spades", spades)
        object.__setattr__(self, "named", cards_in(mask))

    def __repr__(self) -> str:
        return f"Tally({self.cards}, {self.spades}, '{self.named}')"


@final
@attrs.frozen(match_args=False)
class Settlement(Immutable):
    """How a game stands after a deal of real cards. Get one from :func:`settle`.

    >>> done = settle([Tally(26, 7, "AS AH TD 2S"), Tally(26, 6, "AC AD")])
    >>> done.scores, done.winner, explain_score(done)[0]
    ((6, 2), None, {'cards': 'A tie scores for nobody.'})
    """

    scorecards: tuple[Scorecard, ...]
    """Each side's points in the deal."""
    scores: tuple[int, ...]
    """Each side's points in the game, with this deal's."""
    winner: int | None
    """The side that has won the game, or None."""
    carried: tuple[int, int]
    """The points that go on to the next deal's most cards and most spades."""
    # What `explain_score` needs.
    _rules: Rules = attrs.field(eq=False, repr=False)
    _totals: DealTotals = attrs.field(eq=False, repr=False)


def score_piles(
    piles: Iterable[CardsLike | Tally],
    rules: Rules = CLASSIC,
    *,
    sweeps: Iterable[int] | None = None,
    last_capturer: int | None = None,
    scores: Iterable[int] | None = None,
    carried: Iterable[int] | None = None,
) -> tuple[Scorecard, ...]:
    """Score some piles, which need not be the whole pack. For a finished deal, see :func:`settle`.

    :param piles: The cards that each side took, or a :class:`Tally` of them.
    :param rules: The rules in force.
    :param sweeps: How many sweeps each side made.
    :param last_capturer: The seat that captured last.
    :param scores: Each side's points before the deal, which ``sweeps_until`` and
        :attr:`Finish.EXACT` look at.
    :param carried: With :attr:`Ties.CARRY`, the points that earlier deals left to most cards and
        to most spades.
    :returns: A scorecard for each side.
    :raises InvalidPositionError: If a card is named twice or is not in the pack, the piles hold
        more than the pack, a number is out of range, or a list has not one entry for each side; or
        if tallies do not name scoring cards that, by their counts, they must hold.
    :raises NotationError: If text is not a card.

    >>> [card.total for card in score_piles(["AS AH TD", "2S 3S"], sweeps=[0, 1])]
    [7, 3]
    """
    rules = instance(rules, Rules, "rules")
    taken = _totals(piles, rules, sweeps, last_capturer, scores, carried)
    others = [cards - spades for cards, spades in zip(taken.cards, taken.spades, strict=True)]
    pack = rules.pack.cards.mask
    for things, counts, cards in (
        ("cards", taken.cards, pack),
        ("spades", taken.spades, pack & SPADES),
        ("cards that are no spades", others, pack & ~SPADES),
    ):
        if sum(counts) > cards.bit_count():
            raise InvalidPositionError(
                f"The piles hold {sum(counts)} {things}, but the pack has {cards.bit_count()}."
            )
    _check_all_named(rules, taken)
    return scoring.scorecards(rules, taken)


def settle(
    piles: Iterable[CardsLike | Tally],
    rules: Rules = CLASSIC,
    *,
    sweeps: Iterable[int] | None = None,
    last_capturer: int | None = None,
    scores: Iterable[int] | None = None,
    carried: Iterable[int] | None = None,
) -> Settlement:
    """Check and score one finished deal of real cards, and tell whether it wins the game.

    :attr:`Finish.AT_ONCE` is settled as :attr:`Finish.IN_ORDER`.

    :param piles: The cards that each side took, or a :class:`Tally` of them, with the leftovers.
    :param rules: The rules in force.
    :param sweeps: How many sweeps each side made.
    :param last_capturer: The seat that captured last. It is needed where that scores.
    :param scores: Each side's points before the deal.
    :param carried: With :attr:`Ties.CARRY`, the previous deal's :attr:`Settlement.carried`.
    :returns: The scorecards, and how the game stands.
    :raises InvalidPositionError: If the piles do not add up to the pack, unless all are empty; if
        they do not fit the sweeps or the last capture; if the scores have already won the game;
        or as :func:`score_piles` does.
    :raises NotationError: If text is not a card.

    >>> piles = [Tally(28, 8, "AS AH TD 2S"), Tally(24, 5, "AC AD")]
    >>> done = settle(piles, sweeps=[1, 0], scores=[12, 19])
    >>> done.scores, done.winner
    ((22, 21), 0)
    """
    rules = instance(rules, Rules, "rules")
    taken = _totals(piles, rules, sweeps, last_capturer, scores, carried)
    winning.check_scores_not_won(rules, taken.scores_before)
    if any(taken.cards) and (faults := _miscounts(rules, taken)):
        raise InvalidPositionError(f"The piles do not add up to the pack: {'; '.join(faults)}.")
    _check_captures(rules, taken)
    points = scoring.scorecards(rules, taken)
    winner = winning.winner_after_deal(rules, taken, points)
    return Settlement(
        scorecards=points,
        scores=scoring.scores_with(taken.scores_before, points),
        winner=winner,
        carried=scoring.carried_on(rules.scoring, taken) if winner is None else NOTHING_CARRIED,
        rules=rules,
        totals=taken,
    )


def _totals(
    piles: Iterable[CardsLike | Tally],
    rules: Rules,
    sweeps: Iterable[int] | None,
    last_capturer: int | None,
    scores: Iterable[int] | None,
    carried: Iterable[int] | None,
) -> DealTotals:
    tallies = [*map(_as_tally, one_for_each(piles, rules.side_count, "piles", "side"))]
    refuse_repeats(card for tally in tallies for card in tally.named)
    named = tuple(tally.named.mask for tally in tallies)
    dealing.refuse_outside_pack(rules, sum(named))
    last_seat = read_seat(rules, last_capturer, "last_capturer")
    return DealTotals(
        piles=named,
        cards=[tally.cards for tally in tallies],
        spades=[tally.spades for tally in tallies],
        sweeps=read_by_side(rules, sweeps, "sweeps"),
        last_side=None if last_seat is None else rules.side_of(last_seat),
        scores_before=read_by_side(rules, scores, "scores"),
        carried=read_carried(rules, carried),
    )


def _as_tally(pile: CardsLike | Tally) -> Tally:
    if isinstance(pile, Tally):
        return pile
    if not isinstance(pile, CardSet):
        refuse_repeats(cards := as_cards(pile, "a pile"))
        pile = CardSet(cards)
    return Tally(len(pile), (pile.mask & SPADES).bit_count(), pile)


def _check_all_named(rules: Rules, taken: DealTotals) -> None:
    """Refuse tallies whose counts show that they hold a scoring card which none of them names."""
    named = sum(taken.piles)
    unnamed = rules.pack.cards.mask & ~named
    to_name = unnamed & scoring.cards_to_name(rules.scoring)
    spades = sum(taken.spades)
    for suits, count in ((SPADES, spades), (~SPADES, sum(taken.cards) - spades)):
        if count > ((named | (unnamed ^ to_name)) & suits).bit_count():
            raise InvalidPositionError(
                f"The piles hold some of {cards_in(to_name & suits)}, which no Tally names. "
                "A Tally names each of its cards that scores or is in a bonus."
            )


def _miscounts(rules: Rules, taken: DealTotals) -> list[str]:
    pack, named = rules.pack.cards, cards_in(sum(taken.piles))
    faults = _miscount(taken.cards, len(pack), "card")
    faults += _miscount(taken.spades, len(pack & cards_in(SPADES)), "spade")
    is_all_named = len(named) == sum(taken.cards)
    to_name = pack if is_all_named else pack & cards_in(scoring.cards_to_name(rules.scoring))
    if missing := to_name - named:
        faults.append(f"{missing} {'is' if len(missing) == 1 else 'are'} in no pile")
        if not is_all_named and any(bonus.cards & missing for bonus in rules.scoring.bonuses):
            faults.append("a Tally names each of its cards that is in a bonus")
    return faults


def _miscount(counts: Sequence[int], due: int, thing: str) -> list[str]:
    off = abs(sum(counts) - due)
    things = f"1 {thing} is" if off == 1 else f"{off} {thing}s are"
    how = "over" if sum(counts) > due else "missing"
    return [f"{things} {how} ({sum(counts)} counted, of {due})"] if off else []


def _check_captures(rules: Rules, taken: DealTotals) -> None:
    if taken.last_side is None:
        if rules.scoring.last_capture and any(taken.cards):
            raise InvalidPositionError("The last capture scores, so give last_capturer.")
    elif not taken.cards[taken.last_side]:
        raise InvalidPositionError(f"Side {taken.last_side} has no cards, so it captured nothing.")
    for side, sweeps in enumerate(taken.sweeps):
        cards = sum(taken.cards) if rules.stealing else taken.cards[side]  # it may have lost some
        if 2 * sweeps > cards:
            raise InvalidPositionError(
                f"Side {side} cannot have made {sweeps} sweep{'s' * (sweeps > 1)} with {cards} "
                "cards: each takes at least two."
            )
