"""Every refusal names its cause, and bad input gets its documented error."""

import pickle
import random

import pytest

import cassino
from cassino import (
    CLASSIC,
    DECK,
    FINNISH,
    ROYAL,
    SIMPLE,
    Build,
    Capture,
    IllegalMoveError,
    InvalidPositionError,
    Reason,
    Rules,
    Trail,
    new_game,
    position,
)
from tests.support import finish_deal, refusal

from .test_stealing import REFUSALS as STEALS

STATE = position(["9H 5H", "9S 2C"], "4C")
VIEW = cassino.player_view(STATE, 0)
NORDIC = FINNISH.replace(building=True)
IN_SUMS = Rules(builds_in_sums=True)

# The rules, the hand, the table, the move, and the refusal. The other seat holds 4S 6S 8S 9S.
REFUSALS = [
    (CLASSIC, "9H", "", "9S", "NOT_IN_HAND", "You do not hold 9S."),
    (CLASSIC, "9H", "", "2D", "NOT_IN_HAND", "You do not hold 2D."),
    (CLASSIC, "9H", "4C", "9H x 4C 5C", "NOT_ON_TABLE", "5C is not on the table."),
    (CLASSIC, "9H", "", "9H x 4C 5C", "NOT_ON_TABLE", "4C 5C are not"),
    (CLASSIC, "5H", "9[5D+4H]@1", "5H x 5D", "PART_OF_BUILD", "all of 4H 5D"),
    (CLASSIC, "9H", "9[5D+4H]@0", "9H", "OWNER_CANNOT_TRAIL", "build of 9"),
    (CLASSIC, "KH", "QC", "KH x QC", "FACE_MISMATCH", "another king"),
    (CLASSIC, "9H", "QC 9C", "9H x QC 9C", "FACE_MISMATCH", "A queen has no value"),
    (CLASSIC, "KH", "KC KD", "KH x KC KD", "FACE_COUNT", "exactly one"),
    (SIMPLE, "KH", "KC KD", "KH x KC", "FACE_COUNT", "all the loose"),
    (CLASSIC, "5H", "9[5D+4H]@1", "5H x 5D 4H", "WRONG_BUILD_VALUE", "5H captures as 5"),
    (CLASSIC, "TH", "AC 9[5D+4H]@1", "TH x AC 5D 4H", "WRONG_BUILD_VALUE", "A build is never"),
    (IN_SUMS, "TH", "6C 4[4D|4H]@1", "TH x 6C 4D 4H", "WRONG_BUILD_VALUE", "A multiple build"),
    (ROYAL, "AH AS", "1[AC|AD]@0 14[9C+5C]@0", "AH x AC AD 9C 5C", "WRONG_BUILD_VALUE", "both"),
    (CLASSIC, "AH 5H", "9[5D+4H]@1", "AH + 5D 4H = 5", "WRONG_BUILD_VALUE", "9 cannot become"),
    (CLASSIC, "9H", "4C 6C", "9H x 4C 6C", "DOES_NOT_ADD_UP", "4C 6C cannot be split"),
    (IN_SUMS, "TH", "2C 9[5D+4H]@1", "TH x 2C 5D 4H", "DOES_NOT_ADD_UP", "2C 4H 5D cannot"),
    (CLASSIC, "9H 5H", "3C", "5H + 3C = 9", "DOES_NOT_ADD_UP", "3C 5H cannot be split"),
    (CLASSIC, "2H 9H", "6[5D+AH]@1", "2H + 5D AH = 9", "DOES_NOT_ADD_UP", "makes 8, not 9"),
    (SIMPLE, "9H 5H", "4C", "5H + 4C = 9", "BUILDING_OFF", "no builds"),
    (CLASSIC, "KH KD", "KC", "KH + KC = 13", "FACE_IN_BUILD", "A king has no value"),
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
    (CLASSIC, "5H 9H", "3C", "5H + 3C = 8", "NO_CARD_FOR_BUILD", "To build 8 you need an 8 left"),
    (NORDIC, "5H TD", "5C", "5H + 5C = 10", "NO_CARD_FOR_BUILD", "a 10 other than TD"),
    (NORDIC, "7H TD", "8C", "7H + 8C = 15", "NO_CARD_FOR_BUILD", "the two of spades"),
    (ROYAL, "AS 6C", "8D 1[AC|AD]@0", "6C + 8D = 14", "NO_CARD_FOR_BUILD", "another ace"),
    (ROYAL, "QH", "QC 12[7D+5D]@0", "QH x QC", "MUST_KEEP_CARD", "keep a queen for your build"),
]


def against_spades(rules, hand, table):
    padding = ["JC", "JD", "JH", "JS"] if "J" not in hand else ["QD", "QH", "QS", "KS"]
    hand = [*hand.split(), *padding][:4]
    return position([hand, "4S 6S 8S 9S"], table, rules)


@pytest.mark.parametrize(("rules", "hand", "table", "move", "reason", "words"), REFUSALS)
def test_a_refusal_names_its_cause(rules, hand, table, move, reason, words):
    error = refusal(against_spades(rules, hand, table), move)
    assert error.reason is Reason[reason]
    assert words in str(error)


NINES = "9C 9D 9H 9S"
ALL, EQUAL = (Rules(must_capture=cassino.MustCapture[level]) for level in ("ALL", "EQUAL"))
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
        ("9H x 4C 3C", "3C 4C cannot be split into groups that each add up to 9."),
        ("2H + 4C = 9", "2H 4C cannot be split into groups that each add up to 9."),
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


TWO_BUILDS = "6[5D+AH]@1 8[4D+4H]@1"


@pytest.mark.parametrize(
    ("rules", "hand", "table", "card", "targets", "reason", "words"),
    [
        (CLASSIC, "5H 9H", "3C", "5H", "3C", "NO_CARD_FOR_BUILD", "To build 8"),
        (CLASSIC, "5H 9H", "7C", "5H", "7C", "DOES_NOT_ADD_UP", "5H 7C cannot be split"),
        (CLASSIC, "5H 9H", "7C", "5H", "", "NO_TARGETS", "Choose"),
        (CLASSIC, "5H 9H", "KC", "5H", "KC", "FACE_IN_BUILD", "king"),
        (CLASSIC, "6C 8D", "2S 6[5C+AH]@0", "6C", "2S", "MUST_KEEP_CARD", "keep a 6"),
        (CLASSIC, "2H 6H", "4[4D|4H]@1", "2H", "4D", "RAISES_MULTIPLE_BUILD", "several"),
        (CLASSIC, "2H 9H", "AD 6[5D+AH]@1", "2H", "AD 5D", "RAISES_WITH_LOOSE", "Loose"),
        # A raise is understood as one, whether or not its value is held or possible.
        (CLASSIC, "2H 4C", "4[4D|4H]@1", "2H", "4D", "RAISES_MULTIPLE_BUILD", "several"),
        (CLASSIC, "7H 4C", "4[4D|4H]@1", "7H", "4D", "RAISES_MULTIPLE_BUILD", "several"),
        (CLASSIC, "2H 4C", "6D 4[4D|4H]@1", "2H", "4D 6D", "RAISES_MULTIPLE_BUILD", "several"),
        (CLASSIC, "2H 4C", "3D 4[4D|4H]@1", "2H", "4D 3D", "DOES_NOT_ADD_UP", "cannot be split"),
        (cassino.DOMINICAN, "2H 4C", "4[3D+AH]@0", "2H", "3D", "RAISES_OWN_BUILD", "own"),
        (cassino.DANISH, "3H 7H 9H", "4C 9[5D+4H]@0", "3H", "4C", "TOO_MANY_BUILDS", "one build"),
        # The reason is the one for a value that the player holds.
        (CLASSIC, "3H 9H", TWO_BUILDS, "3H", "5D 4D", "RAISES_SEVERAL_BUILDS", "one build"),
        (CLASSIC, "3H 8H", TWO_BUILDS, "3H", "5D 4D", "DOES_NOT_ADD_UP", "cannot be split"),
        (CLASSIC, "9H 2H", TWO_BUILDS, "9H", "5D 4D", "DOES_NOT_ADD_UP", "cannot be split"),
        (SIMPLE, "5H 9H", "4C", "5H", "4C", "BUILDING_OFF", "no builds"),
        (CLASSIC, "5H 9H", "4C", "5D", "4C", "NOT_IN_HAND", "5D"),
        (CLASSIC, "5H 9H", "4C", "5H", "4D", "NOT_ON_TABLE", "4D"),
    ],
)
def test_why_the_build_button_is_off(rules, hand, table, card, targets, reason, words):
    error = cassino.select(against_spades(rules, hand, table), card, targets).why_not(Build)
    assert error.reason is Reason[reason]
    assert words in str(error)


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


def test_errors_survive_pickling():
    error = refusal(STATE, "2D")
    twin = pickle.loads(pickle.dumps(error))
    assert (type(twin), str(twin), twin.reason) == (IllegalMoveError, str(error), error.reason)
    for kind in (cassino.NotationError, cassino.InvalidRulesError, InvalidPositionError):
        assert issubclass(kind, cassino.CassinoError)
        assert str(pickle.loads(pickle.dumps(kind("why")))) == "why"
    assert isinstance(error, ValueError)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: new_game(deck=DECK[1:]), "52 cards, not 51: it lacks AC"),
        (lambda: new_game(deck=[*DECK[1:], "KS"]), "holds KS twice"),
        (lambda: cassino.next_deal(finish_deal(STATE), deck="AS"), "not 1"),
        (lambda: new_game(seed=2**2048), "seed must fit in 2048 bits"),
        (lambda: cassino.player_view(STATE, 2), "seat must be from 0 to 1, not 2"),
        (lambda: CLASSIC.side_of(-1), "seat must be from 0 to 1"),
        (lambda: cassino.score_piles(["AS", "AS"]), "AS is named twice"),
        (lambda: cassino.score_piles(["AS"]), "piles needs 2 entries"),
        (lambda: cassino.score_piles(["", ""], sweeps=[0, -1]), "sweeps must be at least 0"),
        (lambda: cassino.score_piles(["", ""], last_capturer=2), "last_capturer"),
    ],
)
def test_impossible_input(call, message):
    with pytest.raises(InvalidPositionError, match=message):
        call()


def test_a_value_too_long_to_be_one():
    with pytest.raises(cassino.NotationError, match="value"):
        cassino.legal_moves(STATE, value=10**5000)


@pytest.mark.parametrize("weight", [float("nan"), float("inf"), -(10**400), 1e308])
def test_weights_must_be_finite(weight):
    with pytest.raises(cassino.CassinoError, match="4C must be finite"):
        cassino.heaviest_capture(STATE, "9H", {"4C": weight})


@pytest.mark.parametrize(
    ("name", "call"),
    [
        ("move", lambda: cassino.apply(STATE, [Trail("9H")])),
        ("move", lambda: cassino.check_move(STATE, None)),
        ("state", lambda: cassino.legal_moves(cassino.public_view(STATE))),
        ("state", lambda: cassino.apply(VIEW, Trail("9H"))),
        ("state", lambda: cassino.check_move(None, Trail("9H"))),
        ("state", lambda: cassino.legal_moves("state")),
        ("kind", lambda: cassino.legal_moves(STATE, kind="capture")),
        ("a card", lambda: cassino.legal_moves(STATE, card=9)),
        ("value", lambda: cassino.legal_moves(STATE, value="9")),
        ("including", lambda: cassino.legal_moves(STATE, including=4)),
        ("excluding", lambda: cassino.legal_moves(STATE, excluding=4)),
        ("kind", lambda: cassino.select(STATE, "9H").why_not(cassino.Move)),
        ("targets", lambda: cassino.select(STATE, "9H", None)),
        ("weights", lambda: cassino.heaviest_capture(STATE, "9H", 3)),
        ("the weight of 4C", lambda: cassino.heaviest_capture(STATE, "9H", lambda card: "heavy")),
        ("state", lambda: cassino.next_deal(VIEW)),
        ("state", lambda: cassino.score(CLASSIC)),
        ("piles", lambda: cassino.score_piles("AS 2C")),
        ("state", lambda: cassino.player_view(VIEW, 0)),
        ("seat", lambda: cassino.player_view(STATE, True)),
        ("view", lambda: cassino.sample_state(STATE, random.Random(0))),
        ("rng", lambda: cassino.sample_state(VIEW, 7)),
        ("text", lambda: cassino.parse_move(b"9H")),
        ("rank", lambda: cassino.Card(10, "D")),
        ("cards", lambda: cassino.CardSet(b"AS")),
        ("a card", lambda: cassino.CardSet([["AS"]])),
        ("rules", lambda: new_game("classic")),
        ("seed", lambda: new_game(seed="7")),
        ("seed", lambda: new_game(seed=True)),
        ("a deck", lambda: new_game(deck=set(DECK))),
        ("a deck", lambda: new_game(deck=cassino.CardSet(DECK))),
        ("hands", lambda: position("9H 9S")),
        ("the size of a hand", lambda: position(["9H", 1.0])),
        ("table", lambda: position(["9H", "9S"], None)),
        ("a card", lambda: position(["9H", "9S"], [4])),
        ("the stock", lambda: position(["9H", "9S"], stock=set(DECK[:8]))),
        ("value", lambda: Build("5H", "4C", "9")),
        ("value", lambda: Build("5H", "4C", True)),
    ],
)
def test_an_argument_of_the_wrong_type_is_named(name, call):
    with pytest.raises(TypeError, match=f"^{name} (must be|has an order)"):
        call()


@pytest.mark.parametrize(
    ("rules", "hand", "table", "move", "words"),
    [
        (cassino.DANISH, "TD", "TC", "TD x TC", "TD captures only as 16"),
        (cassino.DANISH, "AH", "AD", "AH x AD", "AD counts only 1"),
        (cassino.DANISH, "AH AC", "4D", "AH + 4D = 14", "AH counts only 1"),
        (cassino.DANISH, "5S", "KC 7D", "5S x KC", "may also take the whole table"),
        (cassino.DOMINICAN, "8H", "8C 5C 3C", "8H", "while its equal, 8C, is on the table"),
        (cassino.DOMINICAN, "8H", "8C 5C 3C", "8H x 5C 3C", "every loose card that equals it"),
        (cassino.LAISTO, "8H", "5C 3C", "8H", "when it can capture 3C 5C"),
        (cassino.LAISTO, "8H", "8C 5C 3C", "8H x 8C", "all that it can, so 3C 5C"),
    ],
)
def test_a_refusal_names_the_special_rule_behind_it(rules, hand, table, move, words):
    state = position([hand, len(hand.split())], table, rules, seed=1)
    assert words in str(refusal(state, move))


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
