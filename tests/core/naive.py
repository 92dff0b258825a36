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
    if rules.values.name == "CHOICE" and card in ("2S", "TD"):
        return [number, 15 if card == "2S" else 16]
    return [1, 14] if rules.values.name in ("ROYAL", "CHOICE") and number == 1 else [number]


def capture_values(rules, card):
    if rules.values.name == "NORDIC":
        if card[0] == "A":
            return [14]
        if card in ("2S", "TD"):
            return [15 if card == "2S" else 16]
    return table_values(rules, card)


def face_value(rules, card):
    """That of the builds of a face without a value, if it has any."""
    is_built = rules.face_builds and not table_values(rules, card)
    return RANKS.index(card[0]) + 1 if is_built else None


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
        all(
            value in (*capture_values(rules, card), face_value(rules, card))
            for value, card in zip(values, cards, strict=True)
        )
        for cards in permutations(hand, len(values))
    )


def face_takes(rules, card, loose, all_loose):
    there = [other for other in all_loose if other[0] == card[0]]
    allowed = {"ONE": [1], "ALL": [len(there)], "ONE_OR_THREE": [1, 3], "ANY": [1, 2, 3]}
    return set(loose) <= set(there) and len(loose) in allowed[rules.faces.name]


def takes_at(rules, loose, builds, value):
    others = [build for build in builds if build[0] != value]
    if others and (not rules.builds_in_sums or any(build[3] for build in others)):
        return False
    return splits(rules, loose, [build[0] for build in others], value)


def equals(rules, card, all_loose):
    values = capture_values(rules, card)
    if not values:
        return [other for other in all_loose if other[0] == card[0]]
    return [other for other in all_loose if set(table_values(rules, other)) & set(values)]


def leaves_a_capture(rules, loose, builds, value):
    return any(
        takes_at(rules, more_loose, more_builds, value)
        for more_builds in subsets(builds)
        for more_loose in subsets(loose)
        if more_builds or more_loose
    )


def captures(rules, card, loose, builds, all_loose, all_builds):
    left_loose = [other for other in all_loose if other not in loose]
    left_builds = [build for build in all_builds if build not in builds]
    if rules.five_clears and card == "5S" and not (left_loose or left_builds):
        return True
    values = capture_values(rules, card)
    if not values:
        is_its_build = all(build[0] == face_value(rules, card) for build in builds)
        return is_its_build and (not loose or face_takes(rules, card, loose, all_loose))
    if rules.must_capture.name == "EQUAL" and equals(rules, card, left_loose):
        return False
    if rules.must_capture.name != "ALL":
        return any(takes_at(rules, loose, builds, value) for value in values)
    value = 1 if 1 in values and any(build[0] == 1 for build in builds) else max(values)
    return takes_at(rules, loose, builds, value) and not leaves_a_capture(
        rules, left_loose, left_builds, value
    )


def may_own(rules, seat, kept, builds, untouched, value):
    """Whether the mover can live with what it owns after this build."""
    owned = [build[0] for build in untouched if build[2] == seat]
    partner = (seat + 2) % 4 if rules.partnerships and rules.add_for_partner else None
    if not any(build[0] == value and build[2] == partner for build in builds):
        owned.append(value)
    return answers_for(rules, kept, owned) and not (rules.one_build and len(owned) > 1)


def may_trail(rules, card, kept, owned, all_loose, can_capture, has_stock):
    is_free = rules.owner_may_trail or (rules.owner_may_trail_last_round and not has_stock)
    if owned and not (is_free and answers_for(rules, kept, owned)):
        return False
    if rules.must_capture.name == "EQUAL":
        return not equals(rules, card, all_loose)
    return rules.must_capture.name == "NO" or not can_capture


def side(rules, seat):
    return seat % 2 if rules.partnerships else seat


def may_join(rules, seat, builds, untouched, value):
    """Whether these builds may be the ones that a build move touches."""
    if rules.merge_equal_builds and any(build[0] == value for build in untouched):
        return False
    for old_value, _, owner, is_multiple in builds:
        is_opponents = side(rules, owner) != side(rules, seat)
        if old_value == value:
            if is_opponents and not rules.add_to_opponent:
                return False
        elif is_multiple or not (
            is_opponents or (rules.raise_own_build if owner == seat else rules.raise_partner_build)
        ):
            return False
    return sum(build[0] != value for build in builds) <= 1


def makes_build(rules, card, loose, builds, value):
    others = [build for build in builds if build[0] != value]
    if not rules.multiple_builds:
        readings = product(*(table_values(rules, each) for each in (card, *loose)))
        if len(others) < len(builds) or (others and loose and not rules.raise_with_loose):
            return False
        is_sum = value <= 10 or rules.values.name != "CLASSIC"
        return is_sum and value - sum(build[0] for build in others) in map(sum, readings)
    if face_value(rules, card):
        return not others and all(face_value(rules, each) == value for each in (card, *loose))
    if value > 10 and rules.values.name == "CLASSIC":
        return False
    if not others:
        return splits(rules, [card, *loose], [], value)
    for raised in (others[0][0] + number for number in table_values(rules, card)):
        if (raised == value or rules.raise_with_loose) and splits(rules, loose, [raised], value):
            return True
    return False


def groupings(parts, value):
    """Every way to put parts, each (its possible numbers, where it is from), into groups."""
    if not parts:
        yield []
        return
    for company in subsets(range(1, len(parts))):
        group = [parts[0], *(parts[at] for at in company)]
        sources = [source for _, source in group]
        if sources.count("pile") + sources.count("raise") > 1:
            continue
        if value in map(sum, product(*(numbers for numbers, _ in group))):
            rest = [part for at, part in enumerate(parts) if at and at not in company]
            yield from ([sources, *more] for more in groupings(rest, value))


def steals(rules, played, loose, builds, stolen, value):
    """`played` is the card of a build move, or None in a capture."""
    parts = [(table_values(rules, card), "pile") for card in stolen]
    parts += [(table_values(rules, card), "table") for card in loose]
    others = [build for build in builds if build[0] != value]
    if played is None:
        if others and (not rules.builds_in_sums or any(build[3] for build in others)):
            return False
        parts += [([build[0]], "table") for build in others]
    elif not rules.multiple_builds or (value > 10 and rules.values.name == "CLASSIC"):
        return False
    elif others:
        raised = [others[0][0] + number for number in table_values(rules, played)]
        parts.append(([n for n in raised if n == value or rules.raise_with_loose], "raise"))
    else:
        parts.append((table_values(rules, played), "hand"))
    if all(sum(reading) % value for reading in product(*(numbers for numbers, _ in parts))):
        return False
    return any(
        len(others) < len(builds)
        or any("pile" not in group and group != ["hand"] for group in grouping)
        for grouping in groupings(parts, value)
    )


def runs(rules, seat, piles):
    """Each choice of pile cards but none."""
    others = [pile for at, pile in enumerate(piles) if rules.stealing and at != side(rules, seat)]
    tops = product(*([pile[:size] for size in range(len(pile) + 1)] for pile in others))
    return [stolen for top in tops if (stolen := [card for run in top for card in run])]


def moves(rules, seat, hand, all_loose, all_builds, piles, has_stock):
    """Each legal move as (kind, card, targets, value)."""
    found = set()
    for card in hand:
        kept = [other for other in hand if other != card]
        for builds in subsets(all_builds):
            untouched = [build for build in all_builds if build not in builds]
            owned = [build[0] for build in untouched if build[2] == seat]
            may_capture = answers_for(rules, kept, owned)
            may_build = [
                value
                for value in range(1, 17)
                if rules.building and may_own(rules, seat, kept, builds, untouched, value)
                if may_join(rules, seat, builds, untouched, value)
            ]
            for loose in subsets(all_loose):
                targets = frozenset(loose).union(*(build[1] for build in builds))
                if not targets:
                    continue
                if may_capture and captures(rules, card, loose, builds, all_loose, all_builds):
                    found.add(("Capture", card, targets, None))
                for value in may_build:
                    if makes_build(rules, card, loose, builds, value):
                        found.add(("Build", card, targets, value))
                for stolen in runs(rules, seat, piles):
                    for value in capture_values(rules, card) if may_capture else ():
                        if steals(rules, None, loose, builds, stolen, value):
                            found.add(("Capture", card, targets.union(stolen), None))
                    for value in may_build:
                        if steals(rules, card, loose, builds, stolen, value):
                            found.add(("Build", card, targets.union(stolen), value))
        owned = [build[0] for build in all_builds if build[2] == seat]
        can_capture = any(move[:2] == ("Capture", card) for move in found)
        if may_trail(rules, card, kept, owned, all_loose, can_capture, has_stock):
            found.add(("Trail", card, frozenset(), None))
    return found


def moves_in(state):
    builds = [(b.value, tuple(map(str, b.cards)), b.owner, b.is_multiple) for b in state.builds]
    hand = [str(card) for card in state.hands[state.to_move]]
    loose = [str(card) for card in state.loose]
    piles = [[str(card) for card in pile] for pile in state.ordered_piles or ()]
    return moves(state.rules, state.to_move, hand, loose, builds, piles, bool(state.stock))


def plain(move):
    targets = frozenset(map(str, move.targets))
    return type(move).__name__, str(move.card), targets, getattr(move, "value", None)
