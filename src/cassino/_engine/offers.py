"""What the rules let each card do, leaving the choice of loose cards open.

An *offer* is a family of moves: a card, what it does, the table cards that it must touch, and the
value into whose groups any further ones must split. No move belongs to two offers. `listing` and
`counting` do the arithmetic that turns offers into moves, and know no rule of play.
"""

from itertools import combinations
from typing import TypeAlias

from .._model.cardset import Mask, indices, rank_mask
from .._model.faces import face_counts
from .._model.situation import Situation
from .._model.values import VALUATIONS, Valuation
from .codes import CARD_CODES, VALUE_CODES, Code
from .duty import owned_values, unanswered
from .sums import RANK_OF, Item

Offer: TypeAlias = tuple[
    Code,  # the move, with only the targets that it must have
    int,  # the value of its groups; 0 if no card may be added
    int,  # what the played card, with any build that it raises, brings to a group; 0 in a capture
    tuple[Item, ...],  # the builds that it may add
]


def offers(state: Situation) -> list[Offer]:
    """All offers of the seat to move: for each card its trail, its captures, then its builds."""
    rules, builds = state._standing.rules, state._builds
    valuation = VALUATIONS[rules.values]
    capture_values, takers = valuation.capture, valuation.takers
    hand = state._hands[state._to_move]
    cards = indices(hand)
    may_trail = not (builds and owned_values(builds, state._to_move))
    held_values: list[int] = []
    if rules.building and len(cards) > 1:
        for card in cards:
            for value in capture_values[card]:
                if value not in held_values:
                    held_values.append(value)

    found: list[Offer] = []
    for card in cards:
        code, worth, values = CARD_CODES[card], RANK_OF[card], capture_values[card]
        if may_trail:
            found.append((code, 0, 0, ()))
        if not values:
            if alike := state._loose & rank_mask(worth):
                found += _face_captures(state, code, alike)
            continue

        kept = hand ^ 1 << card
        if builds:
            found += _captures_among_builds(state, valuation, code, values, kept)
        else:
            found.append((code, values[-1], 0, ()))
        for value in held_values:
            if value >= worth and kept & takers[value]:
                build = code | VALUE_CODES[value]
                if builds:
                    found += _builds_among_builds(state, valuation, build, worth, value, kept)
                else:
                    found.append((build, value, worth, ()))
    return found


def _face_captures(state: Situation, code: Code, alike: Mask) -> list[Offer]:
    if alike.bit_count() == 1:
        return [(code | alike, 0, 0, ())]
    faces = [1 << index for index in indices(alike)]
    return [
        (code | sum(taken), 0, 0, ())
        for count in face_counts(state.rules.faces, len(faces))
        for taken in combinations(faces, count)
    ]


def _captures_among_builds(
    state: Situation, valuation: Valuation, code: Code, values: tuple[int, ...], kept: Mask
) -> list[Offer]:
    seat, builds = state._to_move, state._builds
    owned = owned_values(builds, seat)
    spends_last_match = owned and unanswered(valuation, kept, owned)
    found: list[Offer] = []
    for value in values:
        if spends_last_match and unanswered(valuation, kept, owned - {value}):
            continue
        # A Royal ace takes loose aces as 14, so at 1 it must take a build. There is one at most.
        low_ace = value != values[-1]
        required, optional = 0, []
        for build in builds:
            if build.value == value and (low_ace or (spends_last_match and build.owner == seat)):
                required |= build._cards
            elif build.value == value or (
                build.value < value
                and state._standing.rules.builds_in_sums
                and not build.is_multiple
            ):
                optional.append((build.value, build._cards))
        if required or not low_ace:
            found.append((code | required, value, 0, tuple(optional)))
    return found


def _builds_among_builds(
    state: Situation, valuation: Valuation, code: Code, worth: int, value: int, kept: Mask
) -> list[Offer]:
    rules, seat, builds = state._standing.rules, state._to_move, state._builds
    optional: tuple[Item, ...] = ()
    starts = [(worth, 0)]
    for build in builds:
        raised = build.value + worth
        if build.value == value:
            if rules.merge_equal_builds:
                code |= build._cards
            else:
                optional += ((value, build._cards),)
        elif (
            (raised == value or (raised < value and rules.raise_with_loose))
            and not build.is_multiple
            and (build.owner != seat or rules.raise_own_build)
        ):
            starts.append((raised, build._cards))

    found: list[Offer] = []
    for start, under in starts:
        owned = owned_values(builds, seat, gone=under)
        if not (owned and unanswered(valuation, kept, owned | {value})):
            found.append((code | under, value, start, optional))
    return found
