"""Do these very cards split into groups of a value?"""

from collections.abc import Iterator, Sequence

from .._model.cardset import BIT_OF, Mask
from .._model.values import HIGH_ACE
from .items import RANK_OF, UP_TO, Item, high_ace_count, items_of, worths_of


def split(
    cards: Mask, others: Sequence[Item], value: int, high_aces: bool
) -> tuple[Mask, ...] | None:
    """One way to split the cards and the other items into groups of the value, or None."""
    if not (cards or others):  # as when a card takes only a build
        return ()
    total, whole, rest = 0, cards, cards
    while rest:
        index = rest.bit_length() - 1
        total += RANK_OF[index]
        rest ^= BIT_OF[index]
    for worth, mask in others:
        total += worth
        whole |= mask
    if total == value:
        return (whole,)
    # Next most often, a card of the very value goes with what is by itself a group.
    if total == 2 * value and (matching := cards & UP_TO[value] & ~UP_TO[value - 1]):
        matching &= -matching
        return matching, whole ^ matching

    stacks: list[list[Mask]] = [[] for _ in range(value + 1)]
    for worth, mask in (*others, *items_of(cards)):
        if worth > value:
            return None
        stacks[worth].append(mask)

    high = high_ace_count(total, len(stacks[1]) * high_aces, value)
    if high is None:
        return None
    if high:
        stacks[HIGH_ACE][:0] = [stacks[1].pop() for _ in range(high)]
    groups = stacks[value]

    # If there is any split, there is one in which two items that make the value lie together.
    for low in range(1, value // 2 + 1):
        lows, highs = stacks[low], stacks[value - low]
        while lows and len(highs) > (lows is highs):
            groups.append(lows.pop() | highs.pop())

    if any(stacks[:value]):
        shapes = _search(tuple(map(len, stacks[:value])), value, set())
        if shapes is None:
            return None
        groups += [sum(stacks[worth].pop() for worth in shape) for shape in shapes]
    return tuple(groups)


def _search(
    counts: tuple[int, ...], value: int, failed: set[tuple[int, ...]]
) -> list[tuple[int, ...]] | None:
    """Group so many items of each worth, finding company for the highest item first."""
    if not any(counts):
        return []
    if counts not in failed:
        left = list(counts)
        highest = max(worth for worth, count in enumerate(counts) if count)
        left[highest] -= 1
        for company in ways_to_make(value - highest, left, highest):
            shapes = _search(tuple(left), value, failed)
            if shapes is not None:
                return [(highest, *company), *shapes]
        failed.add(counts)
    return None


def ways_to_make(total: int, counts: list[int], highest: int) -> Iterator[tuple[int, ...]]:
    """Each falling run of worths that makes the total. `counts` lacks them while it is yielded."""
    if not total:
        yield ()
    for worth in range(min(total, highest), 0, -1):
        if counts[worth]:
            counts[worth] -= 1
            for rest in ways_to_make(total - worth, counts, worth):
                yield (worth, *rest)
            counts[worth] += 1


def find_group(cards: Mask, others: Sequence[Item], value: int, high_aces: bool) -> Mask:
    """Some of the cards and the other items that are one group of the value; 0 if none are."""
    by_total = {0: 0}
    for worth, mask in (*others, *reversed(items_of(cards & UP_TO[value]))):
        for total, group in [*by_total.items()]:
            for each in worths_of(worth, high_aces):
                if total + each <= value:
                    by_total.setdefault(total + each, group | mask)
    return by_total.get(value, 0)
