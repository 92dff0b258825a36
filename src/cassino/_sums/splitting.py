"""Splitting one given set of cards into groups of a value, which is how a move is checked."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations

from .._model.cards import BIT_OF, Mask
from .._model.values import HIGH_ACE
from .partitions import RANK_OF, UP_TO, Item, high_ace_count, items_of, worths_of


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
    """Backtrack for groups from so many items of each worth, completing the highest item first."""
    if not any(counts):
        return []
    if counts not in failed:
        left = list(counts)
        highest = max(worth for worth, count in enumerate(counts) if count)
        left[highest] -= 1
        for fillers in ways_to_make(value - highest, left, highest):
            shapes = _search(tuple(left), value, failed)
            if shapes is not None:
                return [(highest, *fillers), *shapes]
        failed.add(counts)
    return None


def ways_to_make(total: int, counts: list[int], highest: int) -> Iterator[tuple[int, ...]]:
    """Each falling run of worths, none above `highest`, that makes the total.

    `counts` has how many items there are of each worth, and lacks a run's while it is yielded.
    """
    if not total:
        yield ()
    for worth in range(min(total, highest), 0, -1):
        if counts[worth]:
            counts[worth] -= 1
            for rest in ways_to_make(total - worth, counts, worth):
                yield (worth, *rest)
            counts[worth] += 1


def find_group(
    items: Iterable[Item], value: int, high_aces: bool, weigh: Callable[[Mask], float] | None = None
) -> Mask:
    """Some of the items that make one group of the value, or 0 if none do.

    It is the heaviest such group if there is a `weigh`, and otherwise the first that is found.
    """
    by_total: dict[int, tuple[float, Mask]] = {0: (0, 0)}
    for worth, cards in items:
        gain = weigh(cards) if weigh else 0
        for total, (weight, group) in [*by_total.items()]:
            for each in worths_of(worth, high_aces):
                known, grown = by_total.get(total + each), (weight + gain, group | cards)
                if total + each <= value and (known is None or (weigh and grown > known)):
                    by_total[total + each] = grown
    return by_total[value][1] if value in by_total else 0


def split_apart(
    items: Sequence[Item], apart: Sequence[Item], value: int, high_aces: bool, free: Mask = 0
) -> tuple[Mask, ...] | None:
    """One way to split all these into groups of the value, no two of `apart` together; or None.

    With `free`, some group must also have one of those cards and none of `apart`. `free` has to
    hold all of `items`, or all but one.
    """
    everything = [*items, *apart]
    if any(item.worth > value for item in everything):
        return None
    aces = [item for item in everything if item.worth == 1] if high_aces else []
    count = high_ace_count(sum(item.worth for item in everything), len(aces), value)
    for high in combinations(aces, count) if count is not None else ():
        counted = [Item(HIGH_ACE, item.cards) if item in high else item for item in everything]
        alone = [item for item in counted if item.worth == value]
        rest = [item for item in counted[: len(items)] if item.worth < value]
        begun = [item for item in counted[len(items) :] if item.worth < value]
        further = sum(item.worth for item in (*rest, *begun)) // value - len(begun)
        if further < 0 or (free and not further and not any(item.cards & free for item in alone)):
            continue
        groups = _complete([Item(0, 0)] * further + begun, rest, value)
        if groups is not None:
            return (*[item.cards for item in alone], *groups)
    return None


def _complete(begun: Sequence[Item], rest: Sequence[Item], value: int) -> list[Mask] | None:
    """Share out all the rest, so that each group that is begun comes to the value."""
    stacks: list[list[Mask]] = [[] for _ in range(value + 1)]
    for worth, cards in rest:
        stacks[worth].append(cards)
    # If there is any way, there is one in which an item that completes a group by itself does.
    groups: list[Mask] = []
    by_gap: list[list[Mask]] = [[] for _ in stacks]
    for worth, cards in begun:
        if stacks[value - worth]:
            groups.append(cards | stacks[value - worth].pop())
        else:
            by_gap[value - worth].append(cards)
    fillings = _fill(tuple(map(len, stacks)), tuple(map(len, by_gap)), set())
    if fillings is None:
        return None
    for worths in fillings:
        groups.append(by_gap[sum(worths)].pop() | sum(stacks[worth].pop() for worth in worths))
    return groups


def _fill(
    counts: tuple[int, ...], gaps: tuple[int, ...], failed: set[tuple[int, ...]]
) -> list[tuple[int, ...]] | None:
    """Fill so many gaps of each size with so many items of each worth, the highest item first."""
    if not any(counts):
        return []
    if counts + gaps in failed or not _may_fill(counts, gaps):
        return None
    left = list(counts)
    highest = max(worth for worth, count in enumerate(counts) if count)
    left[highest] -= 1
    for gap in range(highest, len(gaps)):
        if gaps[gap]:
            other_gaps = (*gaps[:gap], gaps[gap] - 1, *gaps[gap + 1 :])
            for fillers in ways_to_make(gap - highest, left, highest):
                if (fillings := _fill(tuple(left), other_gaps, failed)) is not None:
                    return [(highest, *fillers), *fillings]
    failed.add(counts + gaps)
    return None


def _may_fill(counts: tuple[int, ...], gaps: tuple[int, ...]) -> bool:
    """A quick necessary test for `_fill`: small gaps need small items, and odd gaps odd items."""
    spare = 0
    for size, (count, gap_count) in enumerate(zip(counts, gaps, strict=True)):
        spare += size * (count - gap_count)
        if spare < 0:
            return False
    return sum(counts[1::2]) >= sum(gaps[1::2])
