"""Where in the deck each seat's cards lie, and a deck that could have led to a given state."""

import random
from functools import cache
from typing import NamedTuple

from cassino import DECK, Build, Card, CardSet, GameState, Play, Rules

from .._ids import PLACE
from .._sizes import HAND_SIZE, TABLE_SIZE


class Arrival(NamedTuple):
    """A hand that is dealt to a seat, or one card that it draws."""

    after: int  # how many plays, by anyone, come before it
    places: range


def table_places(players: int) -> range:
    return range(players * HAND_SIZE, players * HAND_SIZE + TABLE_SIZE)


@cache
def _schedule(players: int, draw: bool, seat: int) -> tuple[Arrival, ...]:
    own, top = seat * HAND_SIZE, table_places(players).stop
    first = Arrival(0, range(own, own + HAND_SIZE))
    if draw:
        places = range(top + seat, len(DECK), players)
        return first, *(Arrival(at - top + 1, range(at, at + 1)) for at in places)
    places = range(top + own, len(DECK), players * HAND_SIZE)
    return first, *(Arrival(at - own - TABLE_SIZE, range(at, at + HAND_SIZE)) for at in places)


def arrivals(rules: Rules, seat: int, plays: int) -> list[Arrival]:
    """What a seat has been given, after so many plays of a first deal."""
    return [one for one in _schedule(rules.players, rules.draw, seat) if one.after <= plays]


def redeal(
    deck: tuple[int, ...], seat: int, sample: GameState, rng: random.Random
) -> tuple[int, ...]:
    """A deck from which the sample's plays lead to the sample.

    Of the true deck, it reads only what this seat has seen: its own cards and the first table.
    """
    rules, log = sample.rules, sample.log
    cards = [*deck[: len(deck) - len(sample.stock)], *map(PLACE.__getitem__, sample.stock)]
    for other, hand in enumerate(sample.hands):
        if other == seat:
            continue
        coming = arrivals(rules, other, len(log))[::-1]
        free: list[int] = []
        # The most urgent card chooses first, so that there is always a place for the next.
        for card, due in sorted(_due(rules, log, other, hand, rng).items(), key=lambda it: it[1]):
            while coming and coming[-1].after <= due:
                free += coming.pop().places
            cards[free.pop(rng.randrange(len(free)))] = PLACE[card]
    return tuple(cards)


def _due(
    rules: Rules, log: tuple[Play, ...], seat: int, hand: CardSet, rng: random.Random
) -> dict[Card, int]:
    """For each card that a seat has had, after how many plays at the latest it must have come.

    A card is due when it is played, or sooner if it has to answer for a build.
    """
    due = {play.move.card: turn for turn, play in enumerate(log) if play.seat == seat}
    due |= dict.fromkeys(rng.sample([*hand], len(hand)), len(log))
    unplayed = [*due]
    owned: list[Build] = []
    for turn, play in enumerate(log):
        move = play.move
        if owned:
            owned = [build for build in owned if build.card not in move.targets]
        if play.seat != seat:
            continue
        del unplayed[0]
        if isinstance(move, Build):
            owned.append(move)
        answering: list[Card] = []
        for value in sorted({build.value for build in owned}):
            # The card that is played soonest ties up the hand for the shortest time.
            spare = (card for card in unplayed if card not in answering)
            answering.append(next(card for card in spare if value in rules.capture_values(card)))
            due[answering[-1]] = min(due[answering[-1]], turn)
    return due
