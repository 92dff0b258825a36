"""Do these very cards split into groups, with some of them in different groups?"""

from collections.abc import Sequence
from itertools import combinations

from .._model.cardset import Mask
from .._model.values import HIGH_ACE
from .items import Item, high_ace_count
from .splitting import ways_to_make


def split_apart(
    items: Sequence[Item], apart: Sequence[Item], value: int, high_aces: bool, free: Mask = 0
) -> tuple[Mask, ...] | None:
    """One way to split all these into groups of the value, no two of `apart` together; or None.

    If `free` has all the items but one or none, some group has one of those and none of `apart`.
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
            for company in ways_to_make(gap - highest, left, highest):
                if (fillings := _fill(tuple(left), other_gaps, failed)) is not None:
                    return [(highest, *company), *fillings]
    failed.add(counts + gaps)
    return None


def _may_fill(counts: tuple[int, ...], gaps: tuple[int, ...]) -> bool:
    """Small gaps need small items, and each odd gap an odd item."""
    spare = 0
    for size, (count, gap_count) in enumerate(zip(counts, gaps, strict=True)):
        spare += size * (count - gap_count)
        if spare < 0:
            return False
    return sum(counts[1::2]) >= sum(gaps[1::2])
