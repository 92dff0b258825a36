"""Working back from the plays of a deal to one way in which its cards could have been dealt.

A view, a sampled state and the notes of a real game have no deck. This finds a deck that fits
whenever there is one. It judges no move: the caller replays them with `apply`, which does.
"""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

from .._engine.duty import cards_needed, owned_values
from .._engine.placing import place
from .._engine.scoring import refuse_repeats
from .._engine.shuffling import chance_from
from .._model.builds import TableBuild, whole_builds
from .._model.cards import Card
from .._model.cardset import Mask, cards_in, mask_of
from .._model.errors import InvalidPositionError
from .._model.history import Opening
from .._model.moves import Build, Move
from .._model.rules import HAND_SIZE, Rules
from .._model.values import HIGHEST_VALUE, VALUATIONS

Sighting: TypeAlias = tuple[int, int, Mask]  # after so many plays, this seat held these cards
_Duty: TypeAlias = tuple[int, int, Mask, int]  # after this turn, the seat held so many of these

# The moments of a turn at which a card can be wanted.
_SEEN, _PLAYED, _KEPT = range(3)


def reconstruct(
    rules: Rules,
    opening: Opening,
    moves: Sequence[Move],
    sightings: Sequence[Sighting] = (),
    unseen: Mask = 0,
    seed: int = 0,
) -> tuple[list[list[Card]], list[Card]]:
    """The hands and the stock at the opening. `unseen` fills up the hands, and then the stock."""
    refuse_repeats(move.card for move in moves)
    # For each seat, the last moment by which each of its cards must have come.
    due: list[dict[Card, tuple[int, int]]] = [{} for _ in range(rules.players)]
    for turn, move in enumerate(moves):
        due[mover(opening, turn)][move.card] = turn, _PLAYED
    for turn, seat, held in sightings:
        for card in cards_in(held):
            due[seat][card] = min(due[seat].get(card, (turn, _SEEN)), (turn, _SEEN))

    duties = list(_duties(rules, opening, moves))
    lacking = _lacking(
        cards_received(rules, opening, len(moves)), [len(own) for own in due], unseen
    )
    *found, rest = _place_unseen(unseen, lacking, [mask_of(own) for own in due], duties, seed)
    for own, cards in zip(due, found, strict=True):
        own.update(dict.fromkeys(cards, (len(moves), _SEEN)))

    # Without draw, the order of play already tells in which round each card came.
    for turn, seat, takers, count in duties if rules.draw else ():
        own = due[seat]
        for card in sorted(filter(cards_in(takers).__contains__, own), key=own.__getitem__)[:count]:
            own[card] = min(own[card], (turn, _KEPT))

    arrivals = [iter(sorted(own, key=own.__getitem__)) for own in due]
    hands = [[next(arrivals[seat]) for _ in range(n)] for seat, n in enumerate(opening.hand_sizes)]
    return hands, [next(arrivals[seat]) for seat in _receivers(rules, opening, len(moves))] + rest


def as_deck(opening: Opening, hands: list[list[Card]], stock: list[Card]) -> list[Card]:
    """The deck from which these hands and this stock are dealt."""
    leader = opening.to_move
    dealt = [card for hand in hands[leader:] + hands[:leader] for card in hand]
    return [*dealt, *cards_in(opening.loose), *stock]


def cards_received(rules: Rules, opening: Opening, plays: int) -> list[int]:
    """How many cards each seat has had in all, after so many plays."""
    receivers = _receivers(rules, opening, plays)
    return [size + receivers.count(seat) for seat, size in enumerate(opening.hand_sizes)]


def mover(opening: Opening, turn: int) -> int:
    return (opening.to_move + turn) % len(opening.hand_sizes)


def _receivers(rules: Rules, opening: Opening, plays: int) -> list[int]:
    """The seat to which each card has gone that has left the stock."""
    if rules.draw:
        seats = [mover(opening, turn) for turn in range(plays)]
    else:
        order = [(opening.dealer + 1 + at) % rules.players for at in range(rules.players)]
        one_round = [seat for seat in order for _ in range(HAND_SIZE)]
        seats = one_round * ((plays - sum(opening.hand_sizes)) // len(one_round) + 1)
    return seats[: opening.stock_size]


def _duties(rules: Rules, opening: Opening, moves: Sequence[Move]) -> Iterator[_Duty]:
    """What each build obliged its owner to hold, of the cards that were not yet played."""
    valuation, builds, played = VALUATIONS[rules.values], opening.builds, 0

    def of_seat(turn: int, seat: int) -> Iterator[_Duty]:
        for takers, count in cards_needed(valuation, owned_values(builds, seat)).items():
            yield turn, seat, takers & ~played, count

    for seat in range(rules.players):
        yield from of_seat(-1, seat)
    for turn, move in enumerate(moves):
        seat, card = mover(opening, turn), mask_of([move.card])
        touched = whole_builds(move.targets._mask, builds)
        builds = tuple(build for build in builds if not build._cards & touched)
        if isinstance(move, Build) and 0 < move.value <= HIGHEST_VALUE:
            builds += (TableBuild(move.value, seat, card | touched, ()),)
        played |= card
        yield from of_seat(turn, seat)


def _lacking(received: list[int], named: list[int], unseen: Mask) -> list[int]:
    """How many cards of each seat are not named."""
    lacking, spare = [], unseen.bit_count()
    for seat, (had, known) in enumerate(zip(received, named, strict=True)):
        if not 0 <= had - known <= spare:
            raise InvalidPositionError(
                f"Seat {seat} has had {had} cards, but {known} are played by it or in its hand."
            )
        lacking.append(had - known)
        spare -= had - known
    return lacking


def _place_unseen(
    unseen: Mask, lacking: list[int], named: list[Mask], duties: list[_Duty], seed: int
) -> list[list[Card]]:
    """Cards for each seat, so that it answers for its builds; and the rest, shuffled."""
    sizes = [*lacking, unseen.bit_count() - sum(lacking)]
    needs: list[dict[Mask, int]] = [{} for _ in sizes]
    for _, seat, takers, count in duties:
        if (short := count - (named[seat] & takers).bit_count()) > 0:
            needs[seat][takers & unseen] = max(short, needs[seat].get(takers & unseen, 0))
    chance = chance_from(seed)
    # If nothing fits, any placing will do: the replay then names the move that is at fault.
    placed = place(unseen, sizes, needs, chance) or place(unseen, sizes, [{}] * len(sizes), chance)
    assert placed is not None
    return placed
