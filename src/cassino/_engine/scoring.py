"""Turning piles into points."""

from collections.abc import Iterable, Sequence

from .._model.arguments import instance, one_for_each, whole_number
from .._model.cards import DECK, Card, CardsLike, Suit, as_cards, first_repeat
from .._model.cardset import ACES, Mask, mask_of
from .._model.errors import InvalidPositionError
from .._model.history import Scorecard
from .._model.presets import CLASSIC
from .._model.rules import Rules, as_seat
from .._model.scoring import BIG_CASSINO, JACK_OF_SPADES, LITTLE_CASSINO, Scoring
from .._model.situation import as_situation
from .._model.state import GameState
from .._model.view import PlayerView

_SPADES = mask_of(card for card in DECK if card.suit is Suit.SPADES)


def score(state: GameState | PlayerView) -> tuple[Scorecard, ...]:
    """Score the deal as its piles, sweeps and last capture stand.

    :param state: A state or a view.
    :returns: A scorecard for each side. After a deal, these are ``state.deals[-1].scorecards``.

    >>> score(position(["9H", "9S"], piles=["TD AS", "2C"]))[0].total
    7
    """
    now = as_situation(state)
    before = now._standing.opening.scores
    return scorecards(now.rules, now._piles, now._sweeps, now._last_capturer, before)


def score_piles(
    piles: Iterable[CardsLike],
    rules: Rules = CLASSIC,
    *,
    sweeps: Iterable[int] | None = None,
    last_capturer: int | None = None,
    scores: Iterable[int] | None = None,
) -> tuple[Scorecard, ...]:
    """Score a deal that was played with real cards.

    :param piles: The cards that each side took.
    :param rules: The rules in force.
    :param sweeps: How many sweeps each side made.
    :param last_capturer: The seat that captured last.
    :param scores: Each side's points before the deal, which ``sweeps_until`` looks at.
    :returns: A scorecard for each side.
    :raises InvalidPositionError: If a card is named twice, a number is out of range, or a list
        does not have one entry for each side.
    :raises NotationError: If text is not a card.

    >>> [card.total for card in score_piles(["AS AH TD", "2S 3S"], sweeps=[0, 1])]
    [7, 3]
    """
    rules = instance(rules, Rules, "rules")
    cards = read_piles(rules, piles)
    refuse_repeats(card for pile in cards for card in pile)
    return scorecards(
        rules,
        [mask_of(pile) for pile in cards],
        read_tallies(rules, sweeps, "sweeps"),
        None if last_capturer is None else as_seat(rules, last_capturer, "last_capturer"),
        read_tallies(rules, scores, "scores"),
    )


def scorecards(
    rules: Rules,
    piles: Sequence[Mask],
    sweeps: Sequence[int],
    last_capturer: int | None,
    scores_before: Sequence[int],
) -> tuple[Scorecard, ...]:
    scoring = rules.scoring
    spades = [(pile & _SPADES).bit_count() for pile in piles]
    most_cards = sole_leader([pile.bit_count() for pile in piles])
    most_spades = sole_leader(spades)
    last_side = None if last_capturer is None else last_capturer % len(piles)
    scoring_sweeps = _sweeps_that_score(scoring, sweeps, scores_before)
    return tuple(
        Scorecard(
            cards=scoring.most_cards * (side == most_cards),
            spades=scoring.most_spades * (side == most_spades)
            + scoring.each_spade * spades[side]
            + scoring.jack_of_spades * (pile >> JACK_OF_SPADES._index & 1),
            big_cassino=scoring.big_cassino * (pile >> BIG_CASSINO._index & 1),
            little_cassino=scoring.little_cassino * (pile >> LITTLE_CASSINO._index & 1),
            aces=scoring.ace * (pile & ACES).bit_count(),
            sweeps=scoring.sweep * scoring_sweeps[side],
            last_capture=scoring.last_capture * (side == last_side),
        )
        for side, pile in enumerate(piles)
    )


def _sweeps_that_score(
    scoring: Scoring, sweeps: Sequence[int], scores_before: Sequence[int]
) -> list[int]:
    if scoring.sweeps_until is not None and max(scores_before) >= scoring.sweeps_until:
        return [0] * len(sweeps)
    cancelled = min(sweeps) if scoring.sweeps_cancel else 0
    return [count - cancelled for count in sweeps]


def sole_leader(counts: Sequence[int]) -> int | None:
    """The side with more than every other, if there is one."""
    most = max(counts)
    return counts.index(most) if counts.count(most) == 1 else None


def winner_at(rules: Rules, scores: Sequence[int]) -> int | None:
    return sole_leader(scores) if max(scores) >= rules.target else None


def read_piles(rules: Rules, piles: Iterable[CardsLike]) -> list[list[Card]]:
    entries = one_for_each(piles, rules.side_count, "piles", "side")
    return [as_cards(pile, "a pile") for pile in entries]


def read_tallies(rules: Rules, tallies: Iterable[int] | None, name: str) -> tuple[int, ...]:
    if tallies is None:
        return (0,) * rules.side_count
    entries = one_for_each(tallies, rules.side_count, name, "side")
    return tuple(whole_number(tally, f"each of {name}", 0) for tally in entries)


def refuse_repeats(cards: Iterable[Card]) -> None:
    if repeat := first_repeat(cards):
        raise InvalidPositionError(f"{repeat} is named twice, and there is only one pack.")
