"""A slow move generator, written straight from the rules. It shares no code with the library.

Cards are texts such as "9H", a build is (value, cards, owner, is_multiple), and the rules are any
object with the fields of `Rules`. It tries every set of targets, so keep the tables small.
"""

from itertools import combinations, permutations, product

RANKS = "A23456789TJQK"


def table_values(rules, card):
    number = RANKS.index(card[0]) + 1
    if rules.values.name == "CLASSIC" and number > 10:
        return []
    return [1, 14] if rules.values.name == "ROYAL" and number == 1 else [number]


def capture_values(rules, card):
    if rules.values.name == "NORDIC":
        if card[0] == "A":
            return [14]
        if card in ("2S", "TD"):
            return [15 if card == "2S" else 16]
    return table_values(rules, card)


def subsets(things):
    for size in range(len(things) + 1):
        yield from combinations(things, size)


def numbers_split(numbers, value):
    """Put each number in turn into each open group, or a new one."""
    if sum(numbers) % value or max(numbers, default=0) > value:
        return False
    fillings = {(0,) * (sum(numbers) // value)}
    for number in sorted(numbers, reverse=True):
        fillings = {
            tuple(sorted((*groups[:at], total + number, *groups[at + 1 :])))
            for groups in fillings
            for at, total in enumerate(groups)
            if total + number <= value
        }
    return bool(fillings)


def splits(rules, cards, extra_numbers, value):
    readings = product(*(table_values(rules, card) for card in cards))
    return any(numbers_split([*reading, *extra_numbers], value) for reading in readings)


def answers_for(rules, hand, values):
    values = list(set(values))
    return any(
        all(value in capture_values(rules, card) for value, card in zip(values, cards, strict=True))
        for cards in permutations(hand, len(values))
    )


def face_takes(rules, card, loose, all_loose):
    there = [other for other in all_loose if other[0] == card[0]]
    allowed = {"ONE": [1], "ALL": [len(there)], "ONE_OR_THREE": [1, 3], "ANY": [1, 2, 3]}
    return set(loose) <= set(there) and len(loose) in allowed[rules.faces.name]


def captures(rules, card, loose, builds, all_loose):
    if not capture_values(rules, card):
        return not builds and face_takes(rules, card, loose, all_loose)
    for value in capture_values(rules, card):
        others = [build for build in builds if build[0] != value]
        if others and (not rules.builds_in_sums or any(build[3] for build in others)):
            continue
        if splits(rules, loose, [build[0] for build in others], value):
            return True
    return False


def makes_build(rules, seat, card, loose, builds, untouched, value):
    if rules.merge_equal_builds and any(build[0] == value for build in untouched):
        return False
    others = [build for build in builds if build[0] != value]
    if not others:
        return splits(rules, [card, *loose], [], value)
    if len(others) > 1:
        return False
    old_value, _, owner, is_multiple = others[0]
    if is_multiple or (owner == seat and not rules.raise_own_build):
        return False
    for raised in (old_value + number for number in table_values(rules, card)):
        if (raised == value or rules.raise_with_loose) and splits(rules, loose, [raised], value):
            return True
    return False


def moves(rules, seat, hand, all_loose, all_builds):
    """Each legal move as (kind, card, targets, value)."""
    found = set()
    for card in hand:
        kept = [other for other in hand if other != card]
        if not any(build[2] == seat for build in all_builds):
            found.add(("Trail", card, frozenset(), None))
        for builds in subsets(all_builds):
            untouched = [build for build in all_builds if build not in builds]
            owned = [build[0] for build in untouched if build[2] == seat]
            may_capture = answers_for(rules, kept, owned)
            may_build = [
                value
                for value in range(1, 17)
                if rules.building and answers_for(rules, kept, [*owned, value])
            ]
            for loose in subsets(all_loose):
                targets = frozenset(loose).union(*(build[1] for build in builds))
                if not targets:
                    continue
                if may_capture and captures(rules, card, loose, builds, all_loose):
                    found.add(("Capture", card, targets, None))
                for value in may_build:
                    if makes_build(rules, seat, card, loose, builds, untouched, value):
                        found.add(("Build", card, targets, value))
    return found


def moves_in(state):
    builds = [(b.value, tuple(map(str, b.cards)), b.owner, b.is_multiple) for b in state.builds]
    hand = [str(card) for card in state.hands[state.to_move]]
    return moves(state.rules, state.to_move, hand, [str(card) for card in state.loose], builds)


def plain(move):
    targets = frozenset(map(str, move.targets))
    return type(move).__name__, str(move.card), targets, getattr(move, "value", None)
