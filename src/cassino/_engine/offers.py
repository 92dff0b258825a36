"""What the rules let each card do, leaving the choice of loose cards open.

An *offer* is a family of moves: a card, what it does, the table cards that it must touch, and the
value into whose groups any further ones must split. No move belongs to two offers. `listing` and
`counting` do the arithmetic that turns offers into moves, and know no rule of play.
"""

from itertools import combinations

from .._model.cardset import ACES, BIT_OF, RANK_MATES, Mask, indices
from .._model.faces import face_counts
from .._model.situation import Situation
from .._model.values import Valuation
from .codes import CARD_CODES, VALUE_CODES, Code, Offer
from .duty import owned_values, unanswered
from .sums import RANK_OF, Item


def offers(state: Situation, valuation: Valuation, totals: int) -> tuple[list[Code], list[Offer]]:
    """The moves that need no sums (trails, and captures by faces), and offers for the rest.

    Bit ``n`` of `totals` tells whether some loose cards add up to ``n``. It is only there to spare
    the many offers that would come to nothing.
    """
    loose, builds, hand = state._loose, state._builds, state._hands[state._to_move]
    may_trail = True
    if builds:
        may_trail = not owned_values(builds, state._to_move)
        for build in builds:
            totals |= totals << build.value
    if valuation.lone_ace and loose & ACES:
        totals |= 1 << valuation.lone_ace
    totals ^= 1  # no cards at all make no move

    # From the highest card down, so that the values that a card could build to are known by then.
    values_in_reach = valuation.above_ranks
    plain: list[Code] = []
    found: list[Offer] = []
    rest = hand
    while rest:
        card = rest.bit_length() - 1
        played, worth, capture_bits, table_bits = valuation.facts[card]
        code = CARD_CODES[card]
        rest ^= played
        if not capture_bits:
            if alike := loose & RANK_MATES[card]:
                plain += _face_captures(state, code, alike)
        else:
            # A card completes a group, or is a group by itself beside another.
            values_in_reach |= table_bits
            values = values_in_reach & (totals << worth | totals & table_bits)
            while values:
                value = values.bit_length() - 1
                values ^= 1 << value
                if (hand ^ played) & valuation.takers[value] and state._standing.rules.building:
                    if builds:
                        found += _builds_among_builds(state, valuation, card, value)
                    else:
                        found.append((code | VALUE_CODES[value], value, worth, ()))
            if totals & capture_bits:
                if builds:
                    found += _captures_among_builds(state, valuation, card)
                else:
                    found.append((code, valuation.capture[card][-1], 0, ()))
        if may_trail:
            plain.append(code)
    plain.reverse()
    found.reverse()
    return plain, found


def _face_captures(state: Situation, code: Code, alike: Mask) -> list[Code]:
    if alike.bit_count() == 1:
        return [code | alike]
    faces = [BIT_OF[index] for index in indices(alike)]
    return [
        code | sum(taken)
        for count in face_counts(state.rules.faces, len(faces))
        for taken in combinations(faces, count)
    ][::-1]


def _captures_among_builds(state: Situation, valuation: Valuation, card: int) -> list[Offer]:
    seat, builds, in_sums = state._to_move, state._builds, state._standing.rules.builds_in_sums
    kept, values = state._hands[seat] ^ BIT_OF[card], valuation.capture[card]
    owned = owned_values(builds, seat)
    spends_last_match = owned and unanswered(valuation, kept, owned)
    found: list[Offer] = []
    for value in values:
        if spends_last_match and unanswered(valuation, kept, owned - {value}):
            continue
        # A Royal ace takes loose aces as 14, so at 1 it must take a build. There is one at most.
        low_ace = value != values[-1]
        required = 0
        optional: tuple[Item, ...] = ()
        for build in builds:
            if build.value == value and (low_ace or (spends_last_match and build.owner == seat)):
                required |= build._cards
            elif build.value == value or (
                in_sums and build.value < value and not build.is_multiple
            ):
                optional += ((build.value, build._cards),)
        if required or not low_ace:
            found.append((CARD_CODES[card] | required, value, 0, optional))
    return found


def _builds_among_builds(
    state: Situation, valuation: Valuation, card: int, value: int
) -> list[Offer]:
    rules, seat, builds = state._standing.rules, state._to_move, state._builds
    code, worth = CARD_CODES[card] | VALUE_CODES[value], RANK_OF[card]
    kept = state._hands[seat] ^ BIT_OF[card]
    alike: tuple[Item, ...] = ()
    starts = [(worth, 0)]
    for build in builds:
        raised = build.value + worth
        if build.value == value:
            alike += ((value, build._cards),)
        elif (
            (raised == value or (raised < value and rules.raise_with_loose))
            and not build.is_multiple
            and (build.owner != seat or rules.raise_own_build)
        ):
            starts.append((raised, build._cards))
    if rules.merge_equal_builds:
        code, alike = code | sum(cards for _, cards in alike), ()

    found: list[Offer] = []
    for start, under in starts:
        owned = owned_values(builds, seat, gone=under)
        if not (owned and unanswered(valuation, kept, owned | {value})):
            found.append((code | under, value, start, alike))
    return found
