"""The generator, the checker and the naive generator agree where each switch makes a difference.

Random rules hardly ever reach a switch that needs others, so each is searched for by itself.
"""

import contextlib
import enum
import random

import attrs
import pytest

import cassino
from cassino import InvalidPositionError, InvalidRulesError, Rules, legal_moves

from .tables import (
    assert_agrees_with_naive,
    is_small,
    random_table,
    table_of_equal_builds,
)

# Every other field is taken to change the moves, so a new one is tested without being listed.
NOT_OF_PLAY = {"players", "draw", "target", "finish", "scoring", "pack", "hand_size", "table_size"}
TABLES_NEEDED, MOST_TRIES = 5, 6000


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
