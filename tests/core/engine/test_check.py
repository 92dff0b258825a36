"""The checker accepts exactly the legal moves, and every refusal names its cause."""

import pickle
from itertools import product

import pytest
from hypothesis import given

import cassino
from cassino import (
    CLASSIC,
    FINNISH,
    ROYAL,
    SIMPLE,
    Build,
    Capture,
    CardSet,
    IllegalMoveError,
    InvalidPositionError,
    Reason,
    Rules,
    Trail,
    legal_moves,
    position,
)
from tests.core.rules.test_stealing import REFUSALS as STEALS
from tests.core.tables import (
    against_spades,
    items_in_sight,
    rngs,
    small_states,
    some_of,
    table_items,
)
from tests.support import finish_deal, refusal

NORDIC = FINNISH.replace(building=True)
IN_SUMS = Rules(builds_in_sums=True)
NINES = "9C 9D 9H 9S"
ALL, EQUAL = (Rules(must_capture=cassino.MustCapture[level]) for level in ("ALL", "EQUAL"))
STATE = position(["9H 5H", "9S 2C"], "4C")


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


def groups_are_items(state, groups):
    return set(groups) == set(table_items(state))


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


# The rules, the hand, the table, the move, and the refusal. The other seat holds 4S 6S 8S 9S.
REFUSALS = [
    (CLASSIC, "9H", "", "9S", "NOT_IN_HAND", "You do not hold 9S."),
    (CLASSIC, "9H", "", "2D", "NOT_IN_HAND", "You do not hold 2D."),
    (CLASSIC, "9H", "4C", "9H x 4C 5C", "NOT_ON_TABLE", "5C is not on the table."),
    (CLASSIC, "9H", "", "9H x 4C 5C", "NOT_ON_TABLE", "4C 5C are not"),
    (CLASSIC, "5H", "9[5D+4H]@1", "5H x 5D", "PART_OF_BUILD", "all of 4H 5D"),
    (CLASSIC, "9H", "9[5D+4H]@0", "9H", "OWNER_CANNOT_TRAIL", "build of 9"),
    (CLASSIC, "KH", "QC", "KH x QC", "FACE_MISMATCH", "a card of its own rank"),
    (CLASSIC, "9H", "QC 9C", "9H x QC 9C", "FACE_MISMATCH", "QC has no value"),
    (CLASSIC, "KH", "KC KD", "KH x KC KD", "FACE_COUNT", "exactly one"),
    (SIMPLE, "KH", "KC KD", "KH x KC", "FACE_COUNT", "all the loose"),
    (CLASSIC, "5H", "9[5D+4H]@1", "5H x 5D 4H", "WRONG_BUILD_VALUE", "5H captures as 5"),
    (CLASSIC, "TH", "AC 9[5D+4H]@1", "TH x AC 5D 4H", "WRONG_BUILD_VALUE", "A build is never"),
    (
        IN_SUMS,
        "TH",
        "6C 4[4D|4H]@1",
        "TH x 6C 4D 4H",
        "WRONG_BUILD_VALUE",
        "A build of several groups",
    ),
    (ROYAL, "AH AS", "1[AC|AD]@0 14[9C+5C]@0", "AH x AC AD 9C 5C", "WRONG_BUILD_VALUE", "both"),
    (CLASSIC, "AH 5H", "9[5D+4H]@1", "AH + 5D 4H = 5", "WRONG_BUILD_VALUE", "9 cannot become"),
    (CLASSIC, "9H", "4C 6C", "9H x 4C 6C", "DOES_NOT_ADD_UP", "4C 6C add up to 10, not 9"),
    (IN_SUMS, "TH", "2C 9[5D+4H]@1", "TH x 2C 5D 4H", "DOES_NOT_ADD_UP", "2C 4H 5D add up to 11"),
    (CLASSIC, "9H 5H", "3C", "5H + 3C = 9", "DOES_NOT_ADD_UP", "3C 5H add up to 8, not 9"),
    (CLASSIC, "2H 9H", "6[5D+AH]@1", "2H + 5D AH = 9", "DOES_NOT_ADD_UP", "makes 8, not 9"),
    (SIMPLE, "9H 5H", "4C", "5H + 4C = 9", "BUILDING_OFF", "no builds"),
    (CLASSIC, "KH KD", "KC", "KH + KC = 13", "FACE_IN_BUILD", "KH has no value"),
    (CLASSIC, "5H JC", "6D", "5H + 6D = 11", "IMPOSSIBLE_VALUE", "build of 11"),
    (CLASSIC, "5H 9C", "4D", "5H + 4D = 0", "IMPOSSIBLE_VALUE", "build of 0"),
    (
        CLASSIC,
        "2H TH",
        "4[3C+AC]@1 4[3D+AD]@1",
        "2H + 3C AC 3D AD = 10",
        "RAISES_SEVERAL_BUILDS",
        "one",
    ),
    (CLASSIC, "2H 6H", "4[4D|4H]@1", "2H + 4D 4H = 6", "RAISES_MULTIPLE_BUILD", "several groups"),
    (
        Rules(raise_own_build=False),
        "4C 8D",
        "4[AH+3H]@0",
        "4C + AH 3H = 8",
        "RAISES_OWN_BUILD",
        "own",
    ),
    (CLASSIC, "2H 9H", "AD 6[5D+AH]@1", "2H + AD 5D AH = 9", "RAISES_WITH_LOOSE", "Loose cards"),
    (
        Rules(merge_equal_builds=True),
        "2C 8D",
        "6D 8[5H+3H]@1",
        "2C + 6D = 8",
        "MUST_MERGE_BUILDS",
        "8",
    ),
    (CLASSIC, "5H 9H", "3C", "5H + 3C = 8", "NO_CARD_FOR_BUILD", "Any of 8C 8D 8H 8S"),
    (NORDIC, "5H TD", "5C", "5H + 5C = 10", "NO_CARD_FOR_BUILD", "Any of TC TH TS will"),
    (NORDIC, "7H TD", "8C", "7H + 8C = 15", "NO_CARD_FOR_BUILD", "Only 2S will do"),
    (ROYAL, "AS 6C", "8D 1[AC|AD]@0", "6C + 8D = 14", "NO_CARD_FOR_BUILD", "one more card"),
    (ROYAL, "QH", "QC 12[7D+5D]@0", "QH x QC", "MUST_KEEP_CARD", "Any of QD QS will"),
]


@pytest.mark.parametrize(("rules", "hand", "table", "move", "reason", "words"), REFUSALS)
def test_a_refusal_names_its_cause(rules, hand, table, move, reason, words):
    error = refusal(against_spades(rules, hand, table), move)
    assert error.reason is Reason[reason]
    assert words in str(error)


@pytest.mark.parametrize(
    ("rules", "hand", "table", "move", "words"),
    [
        (cassino.DANISH, "TD", "TC", "TD x TC", "TD captures only as 16"),
        (cassino.DANISH, "AH", "AD", "AH x AD", "AD counts only 1"),
        (cassino.DANISH, "AH AC", "4D", "AH + 4D = 14", "AH counts only 1"),
        (cassino.DANISH, "5S", "KC 7D", "5S x KC", "may also take the whole table"),
        (cassino.DOMINICAN, "8H", "8C 5C 3C", "8H", "because it can take 8C"),
        (cassino.DOMINICAN, "8H", "8C 5C 3C", "8H x 5C 3C", "every equal card"),
        (cassino.LAISTO, "8H", "5C 3C", "8H", "because it can take 3C 5C"),
        (cassino.LAISTO, "8H", "8C 5C 3C", "8H x 8C", "all that it can, so 3C 5C"),
    ],
)
def test_a_refusal_names_the_special_rule_behind_it(rules, hand, table, move, words):
    state = position([hand, len(hand.split())], table, rules, seed=1)
    assert words in str(refusal(state, move))


# For each reason: the rules, the hand, the table and the move; and the error's cards and value.
DETAILS = {
    "NOT_IN_HAND": (CLASSIC, "9H", "", "2D", "2D", None),
    "NOT_ON_TABLE": (CLASSIC, "9H", "4C", "9H x 4C 5C", "5C", None),
    "PART_OF_BUILD": (CLASSIC, "5H", "9[5D+4H]@1", "5H x 5D", "4H 5D", 9),
    "OWNER_CANNOT_TRAIL": (CLASSIC, "9H", "9[5D+4H]@0", "JC", "4H 5D", 9),
    "FACE_MISMATCH": (CLASSIC, "9H", "QC 9C", "9H x QC 9C", "QC", None),
    "FACE_COUNT": (CLASSIC, "KH", "KC KD", "KH x KC KD", "KH", None),
    "WRONG_BUILD_VALUE": (CLASSIC, "5H", "9[5D+4H]@1", "5H x 5D 4H", "4H 5D", 9),
    "DOES_NOT_ADD_UP": (CLASSIC, "9H 5H", "3C", "5H + 3C = 9", "3C 5H", 9),
    "BUILDING_OFF": (SIMPLE, "9H 5H", "4C", "5H + 4C = 9", "", None),
    "FACE_IN_BUILD": (CLASSIC, "5H", "KC", "5H + KC = 9", "KC", None),
    "IMPOSSIBLE_VALUE": (CLASSIC, "5H", "6D", "5H + 6D = 11", "", 11),
    "RAISES_SEVERAL_BUILDS": (
        *(CLASSIC, "2H", "4[3C+AC]@1 4[3D+AD]@1", "2H + 3C AC 3D AD = 10"),
        *("AC AD 3C 3D", None),
    ),
    "RAISES_MULTIPLE_BUILD": (CLASSIC, "2H", "4[4D|4H]@1", "2H + 4D 4H = 6", "4D 4H", 4),
    "RAISES_OWN_BUILD": (
        Rules(raise_own_build=False),
        "4C",
        "4[AH+3H]@0",
        "4C + AH 3H = 8",
        "AH 3H",
        4,
    ),
    "RAISES_WITH_LOOSE": (CLASSIC, "2H 9H", "AD 6[5D+AH]@1", "2H + AD 5D AH = 9", "AD", 9),
    "MUST_MERGE_BUILDS": (
        Rules(merge_equal_builds=True),
        "2C",
        "6D 8[5H+3H]@1",
        "2C + 6D = 8",
        "3H 5H",
        8,
    ),
    "NO_CARD_FOR_BUILD": (CLASSIC, "5H", "4C", "5H + 4C = 9", NINES, 9),
    "MUST_KEEP_CARD": (CLASSIC, "9H", "9C 9[5D+4H]@0", "9H x 9C", NINES, 9),
    "MUST_CAPTURE": (EQUAL, "9H", "9C", "9H", "9H", None),
    "MUST_CAPTURE_MORE": (ALL, "9H", "9C 4C 5C 7C", "9H x 9C", "4C 5C", 9),
    "ADDS_TO_OPPONENT": (
        Rules(add_to_opponent=False),
        "9H 9C",
        "9[5D+4H]@1",
        "9H + 5D 4H = 9",
        "4H 5D",
        9,
    ),
    "TOO_MANY_BUILDS": (
        Rules(one_build=True),
        "3H 7H 9H",
        "4C 9[5D+4H]@0",
        "3H + 4C = 7",
        "4H 5D",
        9,
    ),
}


def test_every_reason_has_its_details():
    of_the_moment = {"GAME_OVER", "DEAL_OVER", "DEAL_NOT_OVER", "NOT_YOUR_TURN", "NO_TARGETS"}
    elsewhere = {"TRAIL_WITH_TARGETS", "RAISES_PARTNER_BUILD", "MULTIPLE_BUILDS_OFF"}
    elsewhere |= {row[5] for row in STEALS}
    assert {*DETAILS, *of_the_moment, *elsewhere} == set(Reason.__members__)
    for reason, (rules, hand, table, move, cards, value) in DETAILS.items():
        error = refusal(against_spades(rules, hand, table), move)
        for seen in (error, pickle.loads(pickle.dumps(error))):
            assert (seen.reason.name, str(seen.cards), seen.value) == (reason, cards, value)


def test_the_details_of_bare_ranks_and_of_a_selection():
    for text, cards in (("2", "2C 2D 2H 2S"), ("9 x 9", NINES)):
        with pytest.raises(IllegalMoveError) as refused:
            cassino.parse_move(text, STATE)
        assert str(refused.value.cards) == cards
    selection = cassino.from_dict(cassino.to_dict(cassino.select(STATE, "9H", "4C")))
    errors = map(selection.why_not, (Trail, Capture))
    assert [(str(error.cards), error.value) for error in errors] == [("4C", None), ("4C", 9)]
    mine = IllegalMoveError("No.", Reason.NOT_IN_HAND, cards="9h")
    assert (mine.cards, mine.value) == (cassino.CardSet("9H"), None)


def test_refusals_of_the_moment():
    over = finish_deal(STATE)
    calls = {
        Reason.DEAL_OVER: lambda: cassino.apply(over, Trail("9H")),
        Reason.DEAL_NOT_OVER: lambda: cassino.next_deal(STATE),
        Reason.NOT_YOUR_TURN: lambda: cassino.groups(cassino.player_view(STATE, 1), Trail("9S")),
        Reason.NO_TARGETS: lambda: cassino.check_move(STATE, Capture("9H", "")),
    }
    for reason, call in calls.items():
        with pytest.raises(IllegalMoveError) as refused:
            call()
        assert refused.value.reason is reason


@pytest.mark.parametrize(
    ("move", "message"),
    [
        ("9H x 4C 3C", "3C 4C add up to 7, not 9."),
        ("2H + 4C = 9", "2H 4C add up to 6, not 9."),
        ("2H + 5D AH = 9", "2H on the build of 6 makes 8, not 9."),
        ("2H + 5D AH 4C = 9", "2H on the build of 6 makes 8, not 9."),
        ("2H + 5D AH = 5", "A build of 6 cannot become part of a build of 5."),
    ],
)
def test_a_refusal_gives_the_cards_and_values(move, message):
    state = against_spades(CLASSIC, "2H 9H", "3C 4C 6[5D+AH]@1")
    with pytest.raises(IllegalMoveError) as refused:
        cassino.check_move(state, cassino.parse_move(move))
    assert str(refused.value) == message


def test_errors_survive_pickling():
    error = refusal(STATE, "2D")
    twin = pickle.loads(pickle.dumps(error))
    assert (type(twin), str(twin), twin.reason) == (IllegalMoveError, str(error), error.reason)
    for kind in (cassino.NotationError, cassino.InvalidRulesError, InvalidPositionError):
        assert issubclass(kind, cassino.CassinoError)
        assert str(pickle.loads(pickle.dumps(kind("why")))) == "why"
    assert isinstance(error, ValueError)
