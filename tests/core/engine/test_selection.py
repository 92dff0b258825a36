"""`select` and `heaviest_capture`, which help to put a move together."""

import pytest
from hypothesis import given

import cassino
from cassino import (
    CLASSIC,
    SIMPLE,
    Build,
    Capture,
    Reason,
    Rules,
    Trail,
    legal_moves,
    position,
)
from tests.core.tables import (
    against_spades,
    both_methods,
    items_in_sight,
    method,
    rngs,
    small_states,
    some_of,
)

TWO_BUILDS = "6[5D+AH]@1 8[4D+4H]@1"
ALL, EQUAL = (Rules(must_capture=cassino.MustCapture[level]) for level in ("ALL", "EQUAL"))


def test_a_selection():
    state = position(["9H 9D", "9S 2C"], "4C 5C 9[5D+4H]@1")
    selection = cassino.select(state, "9H", "5D")
    assert str(selection.card) == "9H"
    assert (str(selection.targets), str(selection.addable)) == ("4H 5D", "4C 5C")
    assert selection.moves == (Capture("9H", "4H 5D"), Build("9H", "4H 5D", 9))
    assert selection.why_not(Trail).reason is Reason.TRAIL_WITH_TARGETS
    waiting = cassino.select(cassino.player_view(state, 1), "9S", "5D")
    assert (waiting.moves, len(waiting.addable)) == ((), 0)
    assert {waiting.why_not(kind).reason for kind in (Trail, Capture, Build)} == {
        Reason.NOT_YOUR_TURN
    }


@pytest.mark.parametrize(
    ("rules", "hand", "table", "card", "targets", "reason", "words"),
    [
        (CLASSIC, "5H 9H", "3C", "5H", "3C", "NO_CARD_FOR_BUILD", "To build 8"),
        (CLASSIC, "5H 9H", "7C", "5H", "7C", "DOES_NOT_ADD_UP", "5H 7C make no build"),
        (CLASSIC, "5H 9H", "7C", "5H", "", "NO_TARGETS", "Choose"),
        (CLASSIC, "5H 9H", "KC", "5H", "KC", "FACE_IN_BUILD", "KC has no value"),
        (
            CLASSIC,
            "6C 8D",
            "2S 6[5C+AH]@0",
            "6C",
            "2S",
            "MUST_KEEP_CARD",
            "keep a card that can take your build of 6",
        ),
        (CLASSIC, "2H 6H", "4[4D|4H]@1", "2H", "4D", "RAISES_MULTIPLE_BUILD", "several"),
        (CLASSIC, "2H 9H", "AD 6[5D+AH]@1", "2H", "AD 5D", "RAISES_WITH_LOOSE", "Loose"),
        # A raise is understood as one, whether or not its value is held or possible.
        (CLASSIC, "2H 4C", "4[4D|4H]@1", "2H", "4D", "RAISES_MULTIPLE_BUILD", "several"),
        (CLASSIC, "7H 4C", "4[4D|4H]@1", "7H", "4D", "RAISES_MULTIPLE_BUILD", "several"),
        (CLASSIC, "2H 4C", "6D 4[4D|4H]@1", "2H", "4D 6D", "RAISES_MULTIPLE_BUILD", "several"),
        (CLASSIC, "2H 4C", "3D 4[4D|4H]@1", "2H", "4D 3D", "DOES_NOT_ADD_UP", "make no build"),
        (cassino.DOMINICAN, "2H 4C", "4[3D+AH]@0", "2H", "3D", "RAISES_OWN_BUILD", "own"),
        (cassino.DANISH, "3H 7H 9H", "4C 9[5D+4H]@0", "3H", "4C", "TOO_MANY_BUILDS", "one build"),
        # The reason is the one for a value that the player holds.
        (CLASSIC, "3H 9H", TWO_BUILDS, "3H", "5D 4D", "RAISES_SEVERAL_BUILDS", "one build"),
        (CLASSIC, "3H 8H", TWO_BUILDS, "3H", "5D 4D", "DOES_NOT_ADD_UP", "make no build"),
        (CLASSIC, "9H 2H", TWO_BUILDS, "9H", "5D 4D", "DOES_NOT_ADD_UP", "make no build"),
        (SIMPLE, "5H 9H", "4C", "5H", "4C", "BUILDING_OFF", "no builds"),
        (CLASSIC, "5H 9H", "4C", "5D", "4C", "NOT_IN_HAND", "5D"),
        (CLASSIC, "5H 9H", "4C", "5H", "4D", "NOT_ON_TABLE", "4D"),
    ],
)
def test_why_the_build_button_is_off(rules, hand, table, card, targets, reason, words):
    error = cassino.select(against_spades(rules, hand, table), card, targets).why_not(Build)
    assert error.reason is Reason[reason]
    assert words in str(error)


@pytest.mark.parametrize(
    ("rules", "hand", "table", "targets", "reason"),
    [
        (cassino.DANISH, "3H 7H 9H", "4C 9[5D+4H]@0", "4C", "TOO_MANY_BUILDS"),
        (cassino.DANISH, "3H 8H 9H", "4C 9[5D+4H]@0", "4C", "TOO_MANY_BUILDS"),
        (Rules(add_to_opponent=False), "3H 9H", "6C 9[5D+4H]@1", "6C 5D", "ADDS_TO_OPPONENT"),
        (CLASSIC, "3H 9H", "4C 9[5D+4H]@0", "", "OWNER_CANNOT_TRAIL"),
        (CLASSIC, "3H 9H", "9C", "9C", "DOES_NOT_ADD_UP"),
        (SIMPLE, "3H 7H", "4C", "4C", "DOES_NOT_ADD_UP"),
        (CLASSIC, "3H 7H", "4C", "4C", None),
    ],
)
def test_why_there_is_no_move_at_all(rules, hand, table, targets, reason):
    error = cassino.select(against_spades(rules, hand, table), "3H", targets).why_not()
    assert (error and error.reason.name) == reason


@pytest.mark.parametrize(
    ("rules", "table", "reason"),
    [
        (CLASSIC, "4C 9[5D+4H]@0", "OWNER_CANNOT_TRAIL"),
        (Rules(owner_may_trail=True), "4C 9[5D+4H]@0", "MUST_KEEP_CARD"),
        (EQUAL, "4C 9C", "MUST_CAPTURE"),
        (CLASSIC, "4C 9C", "TRAIL_WITH_TARGETS"),
    ],
)
def test_deselecting_is_advised_only_where_it_would_help(rules, table, reason):
    selection = cassino.select(against_spades(rules, "9H", table), "9H", "4C")
    assert selection.why_not(Trail).reason is Reason[reason]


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


@pytest.mark.parametrize("name", ["listed", "counted"])
def test_weights_as_a_function_or_a_mapping_with_gaps(name):
    state = position(["9H", "2C"], "AS 8C 4D 4H")
    with method(name):
        for weights in ({"8C": 0.5}, lambda card: card.rank.value == 8):
            assert cassino.heaviest_capture(state, "9H", weights) == Capture("9H", "AS 8C")
        assert cassino.heaviest_capture(state, "9H", {"8C": -0.5}) == Capture("9H", "AS 4D 4H")
