"""The action encoding: fixed ids, one spelling for each move, and no dead ends."""

import copy
import pickle
import random
from contextlib import suppress
from itertools import islice

import pytest
from hypothesis import example, given, reject
from hypothesis import strategies as st

import cassino
from cassino import Build, Capture, Trail, position, testing
from cassino.adapters import _encoder, actions
from cassino.adapters.actions import NAMES, IllegalActionError, Spelling, decode, encode
from tests.support import finish_deal, share_of_examples

STATE = position(["9H 5H", "9S 2C"], "4C 9D 9[6D+3S]@1")


def ids(text):
    return tuple(NAMES.index(name) for name in text.split(", "))


def every_spelling(spelling):
    """All that the mask leads to. A dead end shows up as a spelling with no move."""
    if not spelling.legal_actions:
        yield spelling.actions, spelling.move
    for action in spelling.legal_actions:
        yield from every_spelling(spelling.then(action))


def check_one_spelling_each(state, most):
    moves = list(islice(cassino.legal_moves(state), most + 1))
    if len(moves) > most:
        reject()
    spelled = list(every_spelling(Spelling(cassino.player_view(state, state.to_move))))
    assert spelled == sorted((encode(state, move), move) for move in moves)
    assert len({spelling for spelling, _ in spelled}) == len(moves)


def trailed(rules, plays, rng):
    state = cassino.new_game(rules, seed=rng.getrandbits(32))
    for _ in range(plays):
        moves = cassino.legal_moves(state, kind=Trail) or cassino.legal_moves(state)
        after = cassino.apply(state, moves.choice(rng))
        state = state if after.deal_over else after
    return state


def test_version_1_keeps_its_ids():
    cards = [rank + suit for rank in "A23456789TJQK" for suit in "CDHS"]
    assert actions.VERSION == 1
    assert list(NAMES[:52]) == [f"hand {card}" for card in cards]
    assert list(NAMES[52:104]) == [f"table {card}" for card in cards]
    assert list(NAMES[104:]) == ["trail", "capture", *(f"build {n}" for n in range(1, 17)), "done"]


@pytest.mark.parametrize(
    ("move", "spelling"),
    [
        (Trail("5H"), (18, 104)),
        (Capture("9H", "9D"), (34, 105, 85, 122)),
        (Capture("9H", "9D 6D 3S"), (34, 105, 63, 85, 122)),
        (Build("5H", "4C 6D 3S", 9), (18, 114, 63, 64, 122)),
    ],
)
def test_version_1_keeps_its_spellings(move, spelling):
    assert encode(STATE, move) == spelling
    assert decode(STATE, spelling) == move


@pytest.mark.parametrize(
    ("rules", "hand", "table", "move"),
    [
        (cassino.CLASSIC, "AS AH", "AC", Build("AS", "AC", 1)),
        (cassino.FINNISH.replace(building=True), "TD 9S", "7C", Build("9S", "7C", 16)),
    ],
)
def test_the_lowest_and_highest_builds_have_ids(rules, hand, table, move):
    state = position([hand, 2], table, rules, seed=1)
    assert NAMES[encode(state, move)[1]] == f"build {move.value}"
    assert decode(state, encode(state, move)) == move


@share_of_examples(2)
@given(testing.states())
def test_the_mask_leads_to_each_legal_move_once_and_nowhere_else(state):
    check_one_spelling_each(state, most=400)


@given(testing.states())
def test_so_does_the_way_that_crowded_tables_are_spelled(state):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(_encoder, "MAX_LISTED", 1)
        check_one_spelling_each(state, most=60)


HOUSE_RULES = [
    *({"must_capture": level} for level in cassino.MustCapture if level.name != "NO"),
    {"must_capture": cassino.MustCapture.ALL, "builds_in_sums": True, "five_clears": True},
    {"five_clears": True, "one_build": True, "owner_may_trail": True},
    {"players": 4, "partnerships": True, "add_for_partner": True},
    {"multiple_builds": False},
    {"face_builds": True, "faces": cassino.FaceCapture.ALL},
    {"stealing": True},
    {"stealing": True, "must_capture": cassino.MustCapture.IF_ABLE},
    {"stealing": True, "players": 3, "builds_in_sums": True},
]


@pytest.mark.parametrize("few", [_encoder.MAX_LISTED, 1], ids=["listed", "asked step by step"])
@pytest.mark.parametrize("switches", HOUSE_RULES, ids="+".join)
@share_of_examples(0.1)
@given(data=st.data())
def test_so_it_does_under_each_house_rule(switches, few, data):
    playable = []
    for values in cassino.CardValues:
        with suppress(cassino.InvalidRulesError):
            playable.append(cassino.Rules(values=values, **switches))
    state = data.draw(testing.states(st.sampled_from(playable)))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(_encoder, "MAX_LISTED", few)
        check_one_spelling_each(state, most=60)


@pytest.mark.parametrize("few", [_encoder.MAX_LISTED, 1])
@pytest.mark.parametrize(
    ("rules", "hands", "table", "spelling"),
    [
        (cassino.DANISH, ["5S", "9S"], "KD 9[6D+3S]@1", "hand 5S, capture, table 3S, table KD"),
        (
            cassino.PARTNERSHIP.replace(add_for_partner=True),
            ["5H", "2C", "9S", "2D"],
            "4C 9[6D+3S]@2",
            "hand 5H, build 9, table 3S, table 4C",
        ),
    ],
)
def test_the_moves_that_house_rules_add_have_spellings(
    rules, hands, table, spelling, few, monkeypatch
):
    monkeypatch.setattr(_encoder, "MAX_LISTED", few)
    state = position(hands, table, rules)
    assert len(decode(state, ids(f"{spelling}, done")).targets) == 3
    check_one_spelling_each(state, most=60)


@pytest.mark.parametrize("few", [_encoder.MAX_LISTED, 1])
def test_a_stolen_card_is_a_table_item(few, monkeypatch):
    monkeypatch.setattr(_encoder, "MAX_LISTED", few)
    state = position(
        ["3D TD", "2C 9S"], "7C", cassino.SOUTH_AFRICAN, piles=["TS", "TH TC 4S"], last_capturer=1
    )
    spelling = ids("hand 3D, build 10, table 7C, table TC, table TH, done")
    assert decode(state, spelling) == Build("3D", "7C TC TH", 10)
    assert Spelling(state, spelling[:4]).legal_actions == ids("table TH")  # which covers TC
    check_one_spelling_each(state, most=60)


def test_a_low_ace_changes_the_mask_and_no_id():
    royal, low = (
        position(["AS KD", "2C 3C"], "QH 2D", cassino.Rules(values=values))
        for values in (cassino.CardValues.ROYAL, cassino.CardValues.ACE_LOW)
    )
    assert Spelling(royal, ids("hand AS")).legal_actions == ids("trail, capture, build 13")
    assert Spelling(low, ids("hand AS")).legal_actions == ids("trail, build 13")
    assert decode(low, (3, 118, 98, 122)) == Build("AS", "QH", 13)


def check_crowded_table(rules, plays, seed):
    rng = random.Random(seed)
    state = trailed(rules, plays, rng)
    spelling = Spelling(state)
    while spelling.legal_actions:
        spelling = spelling.then(rng.choice(spelling.legal_actions))
    assert spelling.move in cassino.legal_moves(state)
    assert encode(state, spelling.move) == spelling.actions

    for kind in (Capture, Build):
        for move in islice(cassino.legal_moves(state, kind=kind), 300, 301):
            assert Spelling(state, encode(state, move)).move == move
            assert decode(state, encode(state, move)) == move


@share_of_examples(0.1)
@given(testing.rules(), st.integers(20, 47), st.integers(0, 2**32))
def test_walks_on_crowded_tables(rules, plays, seed):
    check_crowded_table(rules, plays, seed)


@pytest.mark.slow
@share_of_examples(0.6)
@given(testing.rules(), st.integers(20, 47), st.integers(0, 2**32))
def test_more_walks_on_crowded_tables(rules, plays, seed):
    check_crowded_table(rules, plays, seed)


def test_moves_drawn_from_millions_can_be_spelled(monkeypatch):
    rng = random.Random(1)
    state = trailed(cassino.CLASSIC, 40, rng)
    moves = cassino.legal_moves(state)
    assert moves.size > 10**6
    monkeypatch.setattr(type(moves), "__len__", None)  # as where a count can overflow it
    for move in (moves.choice(rng) for _ in range(3)):
        spelling = encode(state, move)
        assert Spelling(state, spelling).move == decode(state, spelling) == move


def test_nothing_can_be_spelled_out_of_turn_or_after_the_deal():
    for state in (cassino.player_view(STATE, 1), finish_deal(STATE)):
        assert Spelling(state).legal_actions == ()
        with pytest.raises(IllegalActionError, match="there is no move to make"):
            Spelling(state, ids("hand 9S"))


@pytest.mark.parametrize(
    ("spelling", "message"),
    [
        (ids("hand 9S"), r"35 \(hand 9S\) cannot come first. Legal actions: 18 \(hand 5H\), 34"),
        (ids("hand 9H, capture, done"), "cannot come after hand 9H, capture"),
        (ids("hand 9H, capture, table 9D, table 3S, done"), r"63 \(table 3S\) cannot come"),
        (ids("hand 9H, capture, table 6D, done"), r"\(table 6D\) cannot come"),
        (ids("hand 5H, trail, done"), "the move is whole"),
        (ids("hand 9H, capture, table 9D"), r"missing after .* Legal actions: 122 \(done\)"),
        ((), "Legal actions: 18"),
        ((123,), "from 0 to 122"),
        ((-1,), "from 0 to 122"),
    ],
)
def test_a_wrong_spelling_is_explained(spelling, message):
    with pytest.raises(IllegalActionError, match=message) as caught:
        decode(STATE, spelling)
    assert isinstance(pickle.loads(pickle.dumps(caught.value)), cassino.CassinoError)


@pytest.mark.parametrize("action", [18.0, "18", True, None])
def test_an_action_is_an_int(action):
    with pytest.raises(TypeError, match="an action must be an int"):
        Spelling(STATE).then(action)


def test_a_spelling_needs_a_state():
    with pytest.raises(TypeError, match="GameState or a PlayerView"):
        Spelling("9H")


def test_an_illegal_move_has_no_spelling():
    with pytest.raises(cassino.IllegalMoveError):
        encode(STATE, Capture("9H", "4C"))


def test_a_spelling_is_a_value():
    start = Spelling(STATE)
    begun = start.then(34).then(105)
    assert (start.actions, start.legal_actions) == ((), (18, 34))
    assert {begun, Spelling(STATE, [34, 105]), pickle.loads(pickle.dumps(begun))} == {begun}
    assert copy.copy(begun) is copy.deepcopy(begun) is begun
    assert begun != start
    assert [repr(start), repr(begun)] == ["<Spelling: not begun>", "<Spelling: hand 9H, capture>"]
    with pytest.raises(AttributeError):
        begun.actions = ()


@given(st.lists(st.sampled_from([18, 34, 35, 63, 64, 73, 85, 104, 105, 114, 122]), max_size=5))
@example([34, 105, 85, 63])
@example([34, 105, 85, 85])
@example([34, 104])
def test_decode_takes_just_what_the_mask_allows(begun):
    spelled = dict(every_spelling(Spelling(STATE)))
    for steps in (tuple(begun), (*begun, 122)):
        if steps in spelled:
            assert decode(STATE, iter(steps)) == spelled[steps]
        else:
            with pytest.raises(IllegalActionError):
                decode(STATE, iter(steps))
