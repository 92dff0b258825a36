"""Composed positions that play seldom reaches, and ways to examine their moves."""

import contextlib
import math
import random
from unittest import mock

import pytest
from hypothesis import strategies as st

import cassino
from cassino import CLASSIC, CardSet, Finish, MustCapture, legal_moves, position, testing
from cassino._engine import movegen
from tests.core import naive
from tests.support import all_but, texts

rngs = st.integers(0, 2**32).map(random.Random)
both_methods = pytest.mark.parametrize("name", ["listed", "counted"])


def random_table(rules, rng, loose, builds, hand_size=4, piled=4):
    """Up to so many loose, built and piled cards. Low ranks are likelier, to make more groups."""
    bias = rng.choice([0, 0.05, 0.15, None, None])
    if bias is None:  # a few ranks, so that cards meet their equals and the two-valued ones matter
        ranks = rng.choice([{1, 2, 10, rng.randint(3, 13)}, {12, rng.randint(1, 13)}])
        pack = sorted(rules.pack.cards, key=lambda c: rng.random() + (c.rank.value not in ranks))
    else:
        pack = sorted(rules.pack.cards, key=lambda card: rng.random() + bias * card.rank.value)
    hands = [rng.sample(pack[: 4 * len(ranks) + 2] if bias is None else pack, hand_size)]
    for _ in range(1, rules.players):
        hands.append(rng.sample([c for c in pack if all(c not in h for h in hands)], hand_size))
    pack = [card for card in pack if all(card not in hand for hand in hands)]

    laid, owned = [], {}
    for _ in range(builds * rules.building):
        owner = rng.randrange(rules.players)
        taker = rng.choice(hands[owner])
        if rules.one_build and f"]@{owner}" in "".join(laid):
            continue
        left, groups = pack[:], []
        if rules.capture_values(taker):
            value = owned.setdefault(taker, rng.choice(rules.capture_values(taker)))
            for _ in range(rng.choice([1, 1, 1, 2]) if rules.multiple_builds else 1):
                if group := _group(rules, left, value, rng):
                    groups.append(group)
                    left = [card for card in left if card not in group]
        elif rules.face_builds and rules.multiple_builds:
            value, groups = taker.rank.value, [[c] for c in pack if c.rank is taker.rank][:2]
            left = [card for card in left if [card] not in groups]
        if sum(map(len, groups)) > 1:
            pack = left
            laid.append(f"{value}[{'|'.join('+'.join(map(str, g)) for g in groups)}]@{owner}")
    pack, piles = pack[: loose + piled], [[] for _ in range(rules.side_count)]
    while rules.stealing and len(pack) > loose:
        rng.choice([*piles, piles[1], piles[1]]).append(pack.pop(rng.randrange(len(pack))))
    return cassino.position(
        hands, [*pack[:loose], *laid], rules, piles=piles, last_capturer=0, seed=0
    )


def _group(rules, pack, value, rng):
    group = []
    for card in rng.sample(pack, len(pack)):
        if fitting := [number for number in rules.table_values(card) if number <= value]:
            group.append(card)
            value -= rng.choice(fitting)
    return None if value else group


def table_of_equal_builds(rules, rng):
    """For four seats: builds of 8, and a 4 or a 6 that can be raised to 8."""
    hands = [rng.sample(["2H", "4H", "6H", "8H", "3S"], 3), "8C 4C 6C", "8D 4D 6D", "8S 4S 6S"]
    laid = rng.sample(["8[5C+3C]", "8[7C+AC]", "8[7D+AD]", "4[3D+AH]", "6[5D+AS]"], 4)
    table, owners = rng.sample(["2C", "5H"], rng.randrange(3)), []
    for build in laid:
        seats = [s for s in (0, 0, 1, 2, 2) if s or f"{build[0]}H" in hands[0]]
        if seats := [seat for seat in seats if not (rules.one_build and seat in owners)]:
            owners.append(rng.choice(seats))
            table.append(f"{build}@{owners[-1]}")
    return cassino.position(hands, table, rules.replace(target=99), seed=0)


def tables(most_loose=6, most_builds=4, rules=None):
    return st.builds(
        random_table,
        testing.rules() if rules is None else rules,
        rngs,
        st.sampled_from(range(most_loose + 1)),
        st.sampled_from(range(most_builds + 1)),
        st.sampled_from([1, 2, 3, 4, 4, 4, 6]),
    )


def with_stealing(rules):
    return rules.replace(stealing=True, must_capture=MustCapture.NO, finish=Finish.HIGHEST)


def is_small(state):
    """Whether the naive generator can get through it."""
    runs = math.prod(len(pile) + 1 for pile in state.ordered_piles or ())
    return 2 ** (len(state.loose) + len(state.builds)) * runs <= 256


def small_states():
    """Composed and reachable states that the naive generator can get through."""
    steals = tables(5, 2, testing.rules().map(with_stealing))
    return tables() | testing.states().filter(is_small) | steals


def method(name):
    """Have even the smallest table counted, as a crowded one is."""
    if name == "counted":
        return mock.patch.object(movegen, "MAX_LISTED", -1)
    return contextlib.nullcontext()


def assert_agrees_with_naive(state):
    """Both methods of the generator, and the checker on what they give."""
    expected = naive.moves_in(state)
    for name in ("listed", "counted"):
        with method(name):
            moves = cassino.legal_moves(state)
        assert {naive.plain(move) for move in moves} == expected
        assert len(moves) == len(list(moves)) == len(expected)
        assert [moves.index(move) for move in moves] == list(range(len(moves)))
        assert [moves[at] for at in range(len(moves))] == list(moves)


def must(level, rules=CLASSIC, **more):
    return rules.replace(must_capture=MustCapture[level], **more)


def moves_of_first_card(hand, table, rules):
    """Those of the first card, which both methods must agree on."""
    others = [len(hand.split())] * (rules.players - 1)
    state = position([hand, *others], table, rules, seed=0)
    listed = texts(legal_moves(state, card=hand.split()[0]))
    with method("counted"):
        assert texts(legal_moves(state, card=hand.split()[0])) == listed
    return listed


def chi_squared(counts, cells):
    expected = sum(counts.values()) / cells
    return sum(count**2 for count in counts.values()) / expected - sum(counts.values())


def items_in_sight(state):
    tops = [CardSet([card]) for pile in state.ordered_piles or () for card in pile[:3]]
    return table_items(state) + tops


def some_of(items, rng, chance):
    return CardSet(card for item in items if rng.random() < chance for card in item)


def crowded(rules, hand="AS 5H TD"):
    return position([hand, "KH QH"], all_but(hand, "KH QH"), rules)


def table_items(state):
    return [CardSet([card]) for card in state.loose] + [build.cards for build in state.builds]


def against_spades(rules, hand, table):
    padding = ["JC", "JD", "JH", "JS"] if "J" not in hand else ["QD", "QH", "QS", "KS"]
    hand = [*hand.split(), *padding][:4]
    return position([hand, "4S 6S 8S 9S"], table, rules)
