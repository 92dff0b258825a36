"""What a side can score in this deal, and so what each card is worth to a bot.

Numbers such as (12.2) are clauses of the manual's rules.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import sqrt
from typing import NamedTuple

from cassino import Bonus, CardSet, Finish, GameState, PlayerView, Rules, Scorecard, score_piles
from cassino._common import Memo

from ._bitboards import ALL_CARDS, SPADES, Mask, bit

_SOME_CARDS = CardSet("3H 3S")  # enough for a sweep, and for both majorities against no cards
# What one more card, or spade, adds to the chance of that majority.
_CARD_SHARE, _SPADE_SHARE = 0.115, 0.18
_MAJORITY_SHARE = 0.7  # the same for a bonus, to be divided by the root of the cards left
_DECIDED = 0.1  # scales those shares down once play cannot change who has the majority
_CLASSIC_WORTH = 29.3  # the worth of all that a classic deal has to win


def direction(rules: Rules) -> int:
    """1 where points are good, and -1 where they are bad (12.2)."""
    return -1 if rules.finish is Finish.LOWEST else 1


def lead(points: Sequence[float], side: int) -> float:
    """A side's points, less the mean of the others'. Between two sides, ints give an int."""
    others = sum(points) - points[side]
    return points[side] - (others if len(points) == 2 else others / (len(points) - 1))


def game_result(state: GameState, side: int) -> int:
    """1 if the side has won the game, -1 if another has, and 0 if it goes on."""
    return 0 if state.winner is None else 1 if state.winner == side else -1


class Prizes(NamedTuple):
    """What one side can score in this deal."""

    by_points: tuple[tuple[int, Mask], ...] = ()  # points, and the cards that score them each
    most_cards: int = 0
    most_spades: int = 0
    sweep: int = 0
    last_capture: int = 0
    bonuses: tuple[Bonus, ...] = ()  # of several cards; one for a single card is in `by_points`
    needed: Mask = 0  # the cards that count towards the one item that wins the game, if any

    def points(self, cards: Mask) -> int:
        """What the cards score by themselves."""
        total = 0
        for points, scoring in self.by_points:
            total += points * (cards & scoring).bit_count()
        return total

    @property
    def total(self) -> int:
        """All that the side can score, sweeps aside."""
        others = self.most_cards + self.most_spades + self.last_capture
        return self.points(ALL_CARDS) + others + sum(bonus.points for bonus in self.bonuses)

    def point_shares(self, piles: tuple[Mask, ...] = ()) -> list[tuple[float, Mask]]:
        """Points for each card of some sets: `by_points`, and a share of each open bonus.

        :param piles: The piles, if the bot may look at them and they can only grow.
        """
        point_shares: list[tuple[float, Mask]] = [*self.by_points]
        for bonus in self.bonuses:
            cards = bonus.cards.mask
            held = sorted([0, 0, *[(pile & cards).bit_count() for pile in piles]])
            left, second, most = len(bonus.cards) - sum(held), *held[-2:]
            is_open = left and (most - second <= left if bonus.most else not second)
            if is_open:
                share = _MAJORITY_SHARE / sqrt(left) if bonus.most else 1 / left
                point_shares.append((bonus.points * share, cards))
        return point_shares


def prizes_of(view: PlayerView, side: int) -> Prizes:
    """What a side can score in this deal."""
    return _prizes(view.rules, view.scores, view.carried, side)


@lru_cache(maxsize=32)
def usual_prizes(rules: Rules) -> Prizes:
    """What a side can score while it is far from the target."""
    return _prizes(rules.replace(finish=Finish.HIGHEST), (0,) * rules.side_count, (0, 0), 0)


@lru_cache(maxsize=1024)
def _prizes(rules: Rules, scores: tuple[int, ...], carried: tuple[int, int], side: int) -> Prizes:
    """Find a side's prizes by scoring a few trial piles, so that no rule is repeated here."""
    sides, pack = range(rules.side_count), rules.pack.cards

    def scorecard(ours: CardSet, theirs: CardSet, *, swept_last: bool = False) -> Scorecard:
        return score_piles(
            [ours if each == side else theirs if each == int(not side) else () for each in sides],
            rules,
            sweeps=[int(swept_last and each == side) for each in sides],
            last_capturer=side if swept_last else None,
            scores=scores,
            carried=carried,
        )[side]

    ahead = scorecard(_SOME_CARDS, CardSet(), swept_last=True)
    most_spades = ahead.spades - scorecard(_SOME_CARDS, pack - _SOME_CARDS).spades
    prizes = Prizes((), ahead.cards, most_spades, ahead.sweeps, ahead.last_capture)
    if rules.finish is not Finish.EXACT or (ahead.cards and most_spades):
        bonuses = tuple(bonus for bonus in rules.scoring.bonuses if len(bonus.cards) > 1)
        return prizes._replace(by_points=_by_points(rules), bonuses=bonuses)
    if ahead.cards or most_spades:  # 12.5: only one item scores
        return prizes._replace(needed=ALL_CARDS if ahead.cards else SPADES)
    alone = {bit(card): scorecard(CardSet([card]), pack - card).total for card in pack}
    card = max(alone, key=alone.__getitem__)
    return prizes._replace(by_points=((alone[card], card),), needed=card)


@lru_cache(maxsize=32)
def _by_points(rules: Rules) -> tuple[tuple[int, Mask], ...]:
    """Each number of points that a single card scores, with the cards that do."""
    found: dict[int, Mask] = {}
    for card in rules.pack.cards:
        if points := rules.scoring.points(card):
            found[points] = found.get(points, 0) | bit(card)
    return tuple(found.items())


class CardWorth:
    """What any set of cards is worth in this deal, in points.

    :param view: The position.
    :param piles: The piles, if the bot may look at them and they can only grow.
    """

    def __init__(self, view: PlayerView, piles: tuple[Mask, ...] = ()) -> None:
        self._rules = view.rules
        table = view.loose, *(build.cards for build in view.builds)
        self._in_play = sum(c.mask for c in (view.hand, view.unseen, *table)) if piles else 0
        self.direction = direction(view.rules)
        self.prizes = [prizes_of(view, side) for side in range(len(view.scores))]
        usual = usual_prizes(view.rules)
        self.urgency = [usual.total / p.total if p.needed else 1.0 for p in self.prizes]
        """A factor on each side's points: the one item that it needs is worth a whole deal."""

        # A card is worth as much to withhold as to take, so its worth is the mean over the sides.
        shares = [(p, u / len(self.prizes)) for p, u in zip(self.prizes, self.urgency, strict=True)]
        points: dict[Mask, float] = {}
        for prizes, share in shares:
            for each, cards in prizes.point_shares(piles):
                points[cards] = points.get(cards, 0) + each * share
        self._points = list(points.items())
        self._card = _CARD_SHARE * sum(p.most_cards * share for p, share in shares)
        self._spade = _SPADE_SHARE * sum(p.most_spades * share for p, share in shares)
        if piles:
            self._card *= _DECIDED if self._is_decided(piles, ALL_CARDS) else 1
            self._spade *= _DECIDED if self._is_decided(piles, SPADES) else 1
        self.sweep = self.are_there_sweeps(not view.stock_size) * sum(
            p.sweep * share for p, share in shares
        )
        self.points = Memo(self._points_of)
        """For some cards, their own points plus their shares of bonuses."""
        self.worth = Memo(self._worth)
        """The same with their share in the majorities. It is never negative."""
        self.utility = self.worth if self.direction > 0 else Memo(lambda cards: -self.worth[cards])
        """How much some cards are wanted: their worth, negated where points are bad."""

        majorities = 52 * _CARD_SHARE * usual.most_cards + 13 * _SPADE_SHARE * usual.most_spades
        for_cards = sum([each * cards.bit_count() for each, cards in usual.point_shares()])
        at_stake = for_cards + majorities + 2 * usual.sweep + usual.last_capture
        self.unit = at_stake / _CLASSIC_WORTH
        """Weights are in classic points. This scales them to the scoring in force."""

    def _points_of(self, cards: Mask) -> float:
        total = 0.0
        for scoring, points in self._points:
            total += points * (cards & scoring).bit_count()
        return total

    def _worth(self, cards: Mask) -> float:
        shares = self._card * cards.bit_count() + self._spade * (cards & SPADES).bit_count()
        return self._points_of(cards) + shares

    def _is_decided(self, piles: tuple[Mask, ...], counted: Mask) -> bool:
        """Whether a side keeps a majority, whoever gets the cards that are left."""
        second, most = sorted([(pile & counted).bit_count() for pile in piles])[-2:]
        return most > second + (self._in_play & counted & ~sum(piles)).bit_count()

    def are_there_sweeps(self, is_last_round: bool) -> bool:
        return self._rules.scoring.last_round_sweeps or not is_last_round
