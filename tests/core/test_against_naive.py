"""The generator, the checker and everything built on them agree with the naive generator."""

import random
from collections import Counter
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cassino
from cassino import (
    ROYAL,
    Build,
    Capture,
    CardSet,
    IllegalMoveError,
    Rules,
    Trail,
    legal_moves,
    testing,
)
from tests.support import load_cases, position_of, share_of_examples

from . import naive
from .tables import (
    assert_agrees_with_naive,
    method,
    random_table,
    small_states,
    table_of_equal_builds,
)

both_methods = pytest.mark.parametrize("name", ["listed", "counted"])
rngs = st.integers(0, 2**32).map(random.Random)


def table_items(state):
    return [CardSet([card]) for card in state.loose] + [build.cards for build in state.builds]


def items_in_sight(state):
    tops = [CardSet([card]) for pile in state.ordered_piles or () for card in pile[:3]]
    return table_items(state) + tops


def groups_are_items(state, groups):
    return set(groups) == set(table_items(state))


def some_of(items, rng, chance):
    return CardSet(card for item in items if rng.random() < chance for card in item)


def test_the_naive_generator_itself_gives_the_worked_cases():
    for case in (
        load_cases("moves")[:60]
        + load_cases("southern_moves")[:40]
        + load_cases("table_moves")[:60]
    ):
        expected = {naive.plain(cassino.parse_move(text)) for text in case["moves"]}
        assert naive.moves_in(position_of(case)) == expected


@given(small_states())
def test_both_methods_give_each_legal_move_once(state):
    assert_agrees_with_naive(state)


@pytest.mark.parametrize(
    ("table", "expected_method"),
    [
        ("AC 3C 4C 5C 5D 6C 6D 6H 7C 7D 7H 8C 8D", "_Listed"),
        ("AC 3C 4C 5C 5D 6C 6D 6H 7C 7D 7H 8C 8D 8H", "_Counted"),  # one item too many
        ("AC AD 2C 2H 3C 4C 4D 5C 6C 6D 7C", "_Listed"),
        ("AC AD 2C 2H 3C 4C 4D 5C 6C 6D 7C 8C 9C", "_Counted"),  # too many moves
    ],
)
def test_on_both_sides_of_the_change_of_method(table, expected_method):
    state = cassino.position(["9H", "KH"], table)
    moves = legal_moves(state)
    assert type(moves).__name__ == expected_method
    assert {naive.plain(move) for move in moves} == naive.moves_in(state)
    assert list(moves) == [moves[at] for at in range(len(moves))]


@given(small_states(), rngs)
def test_apply_accepts_exactly_the_legal_moves(state, rng):
    legal = set(legal_moves(state))
    tried = set(legal)
    for _ in range(120):
        card = rng.choice([*state.hands[state.to_move], rng.choice(cassino.DECK)])
        targets = some_of(items_in_sight(state), rng, rng.random() * 0.7)
        if rng.random() < 0.3:
            targets = rng.choice(sorted(legal, key=str)).targets
        if rng.random() < 0.15:
            targets ^= [rng.choice(cassino.DECK)]
        values = [
            v for held in state.hands[state.to_move] for v in state.rules.capture_values(held)
        ]
        value = rng.choice([*values, rng.randint(-1, 18)])
        tried |= {Trail(card), Capture(card, targets), Build(card, targets, value)}

    moves, view = legal_moves(state), cassino.player_view(state, state.to_move)
    for move in tried:
        assert (move in moves) == (move in legal)
        if move in legal:
            assert cassino.apply(state, move).log[-1].move == move
            continue
        with pytest.raises(IllegalMoveError) as refused:
            cassino.apply(state, move)
        with pytest.raises(IllegalMoveError) as refused_in_view:
            cassino.check_move(view, move)
        assert str(refused_in_view.value) == str(refused.value)


@given(small_states())
def test_groups_use_each_card_once_and_add_up(state):
    rules = state.rules

    def counts_for(card):
        return rules.table_values(card) or [card.rank.value]

    for move in legal_moves(state):
        groups = cassino.groups(state, move)
        cards = move.targets | [move.card] if isinstance(move, Build) else move.targets
        assert sorted(card for group in groups for card in group) == list(cards)
        values = [move.value] if isinstance(move, Build) else rules.capture_values(move.card)
        piled = CardSet(card for pile in state.piles for card in pile)
        assert all(len(group & piled) <= 1 for group in groups)
        if move.targets & piled:
            assert any(not group & piled and group & move.targets for group in groups)
        totals = [{*map(sum, product(*map(counts_for, group)))} for group in groups]
        clears = rules.five_clears and str(move.card) == "5S" and groups_are_items(state, groups)
        assert (
            clears or not values or any(all(value in each for each in totals) for value in values)
        )


@pytest.mark.parametrize(
    ("rules", "table", "move", "groups"),
    [
        (Rules(faces=cassino.FaceCapture.ALL), "KC KD", "KH x KC KD", "KC, KD"),
        (Rules(), "9[5D+4H]@1 9[6D+3H]@1", "9H x 5D 4H 6D 3H", "3H 6D, 4H 5D"),
        (Rules(), "9[5D+4H]@1 9[6D+3H]@1", "9H + 5D 4H 6D 3H = 9", "3H 6D, 4H 5D, 9H"),
        (ROYAL, "1[AC|AD]@1", "AH x AC AD", "AC, AD"),
    ],
)
def test_the_groups_of_faces_and_of_builds(rules, table, move, groups):
    state = cassino.position(["AH 9H 9D KH", "AS 9S 2S 3S"], table, rules)
    assert sorted(map(str, cassino.groups(state, cassino.parse_move(move)))) == groups.split(", ")


@pytest.mark.parametrize(
    "table", ["AC QC QD", "AC AD 2C QC", "AC AD AH KC 5C 9C", "AC KC KD 2C 2D TC"]
)
def test_counting_takes_royal_aces_as_groups_by_themselves(table):
    state = cassino.position(["AS 3H", "4S 5S"], table, ROYAL)
    with method("counted"):
        assert {naive.plain(move) for move in legal_moves(state)} == naive.moves_in(state)


@share_of_examples(0.6)
@given(testing.rules(), rngs)
def test_tables_of_partners_builds(rules, rng):
    """Few random tables have several builds of one value, so these have little else."""
    rules = rules.replace(
        players=4, partnerships=True, add_for_partner=True, building=True, hand_size=4
    )
    state = table_of_equal_builds(rules, rng)
    assert Counter(map(naive.plain, legal_moves(state))) == Counter(naive.moves_in(state))
    for move in legal_moves(state):
        assert legal_moves(cassino.apply(state, move))


@both_methods
@given(state=small_states(), rng=rngs)
def test_filters_agree_with_filtering_the_list(name, state, rng):
    with method(name):
        everything = list(legal_moves(state))
        for _ in range(6):
            model = rng.choice(everything)
            card = rng.choice([None, model.card])
            kind = rng.choice([None, None, type(model), Capture, Build])
            value = rng.choice([None, None, getattr(model, "value", None)])
            expected = [
                move
                for move in everything
                if card in (None, move.card)
                and kind in (None, type(move))
                and value in (None, getattr(move, "value", None))
            ]
            assert list(legal_moves(state, card=card, kind=kind, value=value)) == expected

            inside, outside = (some_of(items_in_sight(state), rng, 0.2) for _ in range(2))
            moves = legal_moves(
                state, card=card, kind=kind, value=value, including=inside, excluding=outside
            )
            expected = [m for m in expected if inside <= m.targets and not outside & m.targets]
            assert set(moves) == set(expected)
            assert (len(moves), bool(moves)) == (len(expected), bool(expected))
            assert [move for move in everything if move in moves] == expected
            assert [moves.index(move) for move in moves] == list(range(len(moves)))
            assert list(reversed(moves)) == list(moves)[::-1]


@both_methods
@given(state=small_states(), rng=rngs)
def test_select_agrees_with_filtering_the_list(name, state, rng):
    everything = list(legal_moves(state))
    for _ in range(6):
        model = rng.choice(everything)
        items = [
            item for item in items_in_sight(state) if item <= model.targets or rng.random() < 0.1
        ]
        chosen = some_of(items, rng, 0.7)
        with method(name):
            selection = cassino.select(state, model.card, chosen)
        fitting = [m for m in everything if m.card == model.card and chosen <= m.targets]
        assert set(selection.moves) == {move for move in fitting if move.targets == chosen}
        assert selection.addable == {card for move in fitting for card in move.targets - chosen}
        for kind in (Trail, Capture, Build):
            possible = any(isinstance(move, kind) for move in selection.moves)
            assert (selection.why_not(kind) is None) == possible


@both_methods
@given(state=small_states(), rng=rngs)
def test_the_heaviest_capture_is_the_best_of_the_list(name, state, rng):
    top = rng.choice([-1, 1, 9])
    weights = {card: rng.randint(-5, top) for card in cassino.DECK}

    def weight(move):
        return sum(weights[card] for card in move.targets)

    for card in state.hands[state.to_move]:
        captures = list(legal_moves(state, card=card, kind=Capture))
        with method(name):
            best = cassino.heaviest_capture(state, card, weights)
        if captures:
            assert best in captures
            assert weight(best) == max(map(weight, captures))
        else:
            assert best is None


@pytest.mark.parametrize("values", cassino.CardValues)
def test_the_methods_agree_on_tables_too_large_for_the_naive_generator(values):
    rules = cassino.Rules(values=values, builds_in_sums=True, raise_with_loose=True)
    for seed in range(8):
        state = random_table(rules, random.Random(seed), loose=11, builds=3)
        with method("counted"):
            counted = legal_moves(state)
        assert sorted(map(str, counted)) == sorted(map(str, legal_moves(state)))
