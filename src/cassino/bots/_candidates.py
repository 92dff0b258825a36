"""The legal moves that a bot considers: all of them, or on a crowded table a few of each card."""

import random
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import islice, product

from cassino import (
    DECK,
    Build,
    Capture,
    Card,
    CardSet,
    Finish,
    Move,
    PlayerView,
    TooManyMovesError,
    Trail,
    apply,
    heaviest_capture,
    legal_moves,
    position,
    sample_state,
)

from ._bitboards import ALL_CARDS, Mask, bit, move_of, pile_masks
from ._card_worth import CardWorth
from ._quick_model import QuickModel

Weight = Callable[[Card], float]

_MAX_CANDIDATES = 48
_BUILDS_FOR_A_CARD = 10


def candidates(model: QuickModel) -> Sequence[Move]:
    """Every legal move, or on a crowded table the best captures, the trails and a few builds."""
    legal = legal_moves(model.view)
    if moves := legal.up_to(_MAX_CANDIDATES):
        return moves
    utility = model.scorer.utility
    imagined = map(move_of, model.rules.plays(model.table, model.hand, model.seat))
    builds = [move for move in imagined if isinstance(move, Build) and move in legal]
    builds.sort(key=lambda build: -sum(utility[bit(card)] for card in build.targets | build.card))
    return [*best_captures_and_trails(model.view, model.scorer), *builds[:_MAX_CANDIDATES]]


def without_builds(
    view: PlayerView, piles: tuple[Mask, ...] = (), size: Weight | None = None
) -> list[Move]:
    """Every capture and trail, or on a crowded table those of `best_captures_and_trails`."""
    if moves := legal_moves(view).up_to(_MAX_CANDIDATES):
        return [move for move in moves if not isinstance(move, Build)]
    return best_captures_and_trails(view, CardWorth(view, piles), size)


def best_captures_and_trails(
    view: PlayerView, worths: CardWorth, size: Weight | None = None
) -> list[Move]:
    """Each card's richest capture, its largest capture, and its trail.

    Where points are bad, it is the poorest and the smallest capture.

    :param size: What a card adds to the size of a capture. By default it is 1, and a little more
        for a card that is worth more.
    """

    def worth(card: Card) -> float:
        return worths.utility[bit(card)]

    def usual_size(card: Card) -> float:
        return worths.direction + worth(card) / (1 + worths.worth[ALL_CARDS])

    searches = product((worth, size or usual_size), view.hand)
    captures = dict.fromkeys(_heaviest(view, card, weight) for weight, card in searches)
    return [*filter(None, captures), *legal_moves(view, kind=Trail)]


def some_builds(view: PlayerView) -> list[Move]:
    """A few builds of each card."""
    found: list[Move] = []
    for card in view.hand:
        with suppress(TooManyMovesError):  # steals come last, so other builds are found first
            for build in islice(legal_moves(view, card=card, kind=Build), _BUILDS_FOR_A_CARD):
                found.append(build)
    return found


def _heaviest(view: PlayerView, card: Card, weight: Weight) -> Capture | None:
    """A card's heaviest capture, or a heavy one if there are too many steals to search."""
    try:
        return heaviest_capture(view, card, weight)
    except TooManyMovesError:
        return _heaviest_past_the_limit(view, card, weight)


def _heaviest_past_the_limit(view: PlayerView, card: Card, weight: Weight) -> Capture | None:
    """A heavy capture, found by trying each run of each pile as if it lay loose.

    Such a capture may put two pile cards in one group. It is then illegal, and is passed over.
    """
    state = sample_state(view, random.Random(0))  # any will do, as the other hands play no part
    needed = 1 + 2 * sum(abs(weight(each)) for each in DECK)

    def stealing(run: CardSet) -> Capture | None:
        table = [*(view.loose | run), *view.builds]
        laid_out = position(
            state.hands, table, view.rules, to_move=view.seat, dealer=view.dealer, stock=state.stock
        )
        return heaviest_capture(laid_out, card, lambda one: needed if one in run else weight(one))

    best, legal = stealing(CardSet()), legal_moves(view)
    for side, pile in enumerate(view.ordered_piles or ()):
        if best and side != view.side:
            stolen = CardSet(c for other in view.piles for c in other & best.targets)
            runs = (stealing(stolen | pile[: depth + 1]) for depth in range(len(pile)))
            found = [best, *(capture for capture in runs if capture and capture in legal)]
            best = max(found, key=lambda capture: sum(map(weight, capture.targets)))
    return best


def moves_that_go_out(view: PlayerView, rng: random.Random, moves: list[Move] | None) -> list[Move]:
    """The captures that win the game in mid-deal: among the moves, or else of all."""
    if view.rules.finish is not Finish.AT_ONCE:
        return []
    if moves is None:
        moves = without_builds(view, pile_masks(view))
    state = sample_state(view, rng)  # any will do, since running scores are public
    return [m for m in moves if isinstance(m, Capture) and apply(state, m).winner == view.side]
