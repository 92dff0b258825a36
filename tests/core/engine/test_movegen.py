"""The generator agrees with the naive one, and with results from a separate implementation."""

import contextlib
import enum
import random
from collections import Counter

import attrs
import pytest
from hypothesis import given

import cassino
from cassino import (
    ROYAL,
    Build,
    Capture,
    InvalidPositionError,
    InvalidRulesError,
    Rules,
    Trail,
    apply,
    legal_moves,
    testing,
)
from tests.core import naive
from tests.core.switches import NOT_OF_PLAY
from tests.core.tables import (
    assert_agrees_with_naive,
    both_methods,
    is_small,
    items_in_sight,
    method,
    random_table,
    rngs,
    small_states,
    some_of,
    table_of_equal_builds,
)
from tests.support import cases_of, load_cases, position_of, rules_of, share_of_examples, texts

TABLES_NEEDED, MOST_TRIES = 5, 6000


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


@pytest.mark.parametrize("values", cassino.CardValues)
def test_the_methods_agree_on_tables_too_large_for_the_naive_generator(values):
    rules = cassino.Rules(values=values, builds_in_sums=True, raise_with_loose=True)
    for seed in range(8):
        state = random_table(rules, random.Random(seed), loose=11, builds=3)
        with method("counted"):
            counted = legal_moves(state)
        assert sorted(map(str, counted)) == sorted(map(str, legal_moves(state)))


def other_settings(field):
    if isinstance(field.default, enum.Enum):
        return [member for member in type(field.default) if member is not field.default]
    return [not field.default if isinstance(field.default, bool) else field.default + 1]


SETTINGS = [
    (field.name, setting)
    for field in attrs.fields(Rules)
    if field.name not in NOT_OF_PLAY
    for setting in other_settings(field)
]


def any_rules_without(name, rng):
    """With any of the other switches on, since this one may need them."""
    rules = Rules(players=rng.choice([2, 4, 4]))
    for other, setting in rng.sample(SETTINGS, len(SETTINGS)):
        if other != name and rng.random() < (0.7 if other == "partnerships" else 0.2):
            with contextlib.suppress(InvalidRulesError):
                rules = rules.replace(**{other: setting})
    return rules


def under(rules, state):
    table, piles = [*state.loose, *state.builds], state.ordered_piles
    return cassino.position(state.hands, table, rules, piles=piles, last_capturer=0)


def pairs_of_tables(name, setting):
    """The same cards without the switch and with it."""
    rng = random.Random(f"{name}={setting}")
    for _ in range(MOST_TRIES):
        usual = any_rules_without(name, rng)
        with contextlib.suppress(InvalidRulesError, InvalidPositionError):
            rules = usual.replace(**{name: setting})
            if rules.players == 4 and rng.random() < 0.3:
                state = table_of_equal_builds(rules, rng)
            else:
                state = random_table(rules, rng, rng.randint(1, 5), rng.randrange(4))
            if is_small(state):
                yield under(usual, state), state


@pytest.mark.parametrize(("name", "setting"), SETTINGS)
def test_a_switch_changes_the_generator_and_the_checker_alike(name, setting):
    changed = 0
    for without, state in pairs_of_tables(name, setting):
        before, after = set(legal_moves(without)), set(legal_moves(state))
        assert {move for move in before | after if move in legal_moves(state)} == after
        if before != after:
            assert_agrees_with_naive(state)
            if (changed := changed + 1) == TABLES_NEEDED:
                break
    assert changed == TABLES_NEEDED


@pytest.mark.parametrize("case", cases_of("moves"))
def test_moves(case):
    assert texts(legal_moves(position_of(case))) == sorted(case["moves"])


@pytest.mark.parametrize("case", load_cases("counts"))
def test_counts(case):
    state = position_of(case)
    kinds = {"trail": Trail, "capture": Capture, "build": Build}
    counts = {name: len(legal_moves(state, kind=kind)) for name, kind in kinds.items()}
    assert counts == case["counts"]


def perft(state, depth):
    moves = legal_moves(state)
    if depth == 1:
        return len(moves)
    return sum(perft(apply(state, move), depth - 1) for move in moves)


@pytest.mark.parametrize("case", load_cases("perft"))
def test_perft(case):
    state = cassino.new_game(rules_of(case), deck=case["deck"])
    assert [perft(state, depth) for depth in range(1, 6)] == case["nodes"]
