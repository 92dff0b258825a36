"""Making and changing `Rules`, and the presets."""

import pickle

import pytest

import cassino
from cassino import (
    CLASSIC,
    FINNISH,
    PRESETS,
    SWEDISH,
    Bonus,
    Finish,
    InvalidRulesError,
    Pack,
    Rules,
    Scoring,
    Ties,
    score_piles,
)
from tests.formats.games import through_json

NOTHING = dict.fromkeys(["most_cards", "most_spades", "big_cassino", "little_cassino", "ace"], 0)
SEVENS, DIAMONDS = "7C 7D 7H 7S", "AD 2D 3D 4D 5D 6D 7D 8D 9D TD"


@pytest.mark.parametrize(
    ("name", "points"),
    [
        (name, {"spade": 24, "finnish": 10, "laisto": 10, "norwegian": 10}.get(name, 11))
        for name in PRESETS
    ],
)
def test_the_points_in_a_deal(name, points):
    rules = PRESETS[name]
    assert rules is getattr(cassino, name.upper())
    cards = score_piles([rules.pack.cards - "AC 3S", "AC 3S"], rules, last_capturer=0)
    assert sum(card.total for card in cards) == points


def test_the_presets_cannot_be_changed():
    with pytest.raises(TypeError):
        PRESETS["mine"] = CLASSIC


def test_the_presets_are_a_mapping_that_can_be_pickled():
    assert pickle.loads(pickle.dumps(PRESETS)) == PRESETS
    assert (len(PRESETS), "'laisto': Rules(" in repr(PRESETS)) == (13, True)


def test_the_presets_can_be_pickled():
    assert pickle.loads(pickle.dumps(cassino.PRESETS)) == cassino.PRESETS


def test_replacing_one_point_keeps_the_others():
    assert FINNISH.replace(sweep=2).scoring == FINNISH.scoring.replace(sweep=2) != FINNISH.scoring
    both = FINNISH.replace(scoring=SWEDISH.scoring, sweep=2, target=5)
    assert (both.scoring, both.target) == (SWEDISH.scoring.replace(sweep=2), 5)
    with pytest.raises(TypeError, match=r"sweeps is no field.*Did you mean sweep\?"):
        FINNISH.replace(sweeps=2)


@pytest.mark.parametrize(
    ("make", "field"),
    [
        (lambda: Rules(players=7), "players"),
        (lambda: Rules(players=1), "players"),
        (lambda: Rules(players=10**5000), "players"),
        (lambda: Rules(partnerships=True), "partnerships"),
        (lambda: cassino.PARTNERSHIP.replace(players=3), "partnerships"),
        (lambda: Rules(target=0), "target"),
        (lambda: Scoring(ace=-1), "ace"),
        (lambda: Scoring().replace(sweep=-1), "sweep"),
        (lambda: Scoring(sweeps_until=-1), "sweeps_until"),
        (lambda: Scoring(**NOTHING, sweep=0), "sweep"),
        (lambda: Scoring(**NOTHING, sweeps_until=5), "sweeps_until"),
    ],
)
def test_unplayable_rules_name_the_field(make, field):
    with pytest.raises(InvalidRulesError, match=field):
        make()


def test_one_source_of_points_is_enough():
    assert Scoring(**NOTHING).sweep == 1
    for field in [*NOTHING, "last_capture", "each_spade", "jack_of_spades"]:
        assert getattr(Scoring(**NOTHING | {field: 1}, sweep=0), field) == 1


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"hand_size": 0}, "hand_size must be from 1 to 16"),
        ({"hand_size": 17}, "hand_size must be from 1 to 16"),
        ({"table_size": 13}, "table_size must be from 0 to 12"),
        (
            {"players": 4, "hand_size": 10, "pack": Pack.FORTY},
            "need 44 cards, but pack=FORTY has 40",
        ),
        ({"finish": Finish.EXACT, "scoring": Scoring(ties=Ties.SPLIT)}, "EXACT needs ties=NOBODY"),
        (
            {"pack": Pack.FORTY, "scoring": Scoring(**NOTHING, sweep=0, jack_of_spades=1)},
            "no points with pack=FORTY",
        ),
        (
            {"players": 4, "hand_size": 12, "scoring": Scoring(**NOTHING, last_round_sweeps=False)},
            "last_round_sweeps must be True",
        ),
    ],
)
def test_13_2_rules_that_cannot_be_played_name_the_cause(fields, words):
    with pytest.raises(InvalidRulesError, match=words):
        Rules(**fields)


def test_16_1_a_bonus_is_a_value_and_bonuses_have_no_order():
    one, other = Bonus("kh", 2), Bonus(SEVENS, 2, most=True)
    rules = CLASSIC.replace(bonuses=[one, other])
    assert rules == CLASSIC.replace(bonuses={other, one}) == pickle.loads(pickle.dumps(rules))
    assert eval(repr(rules), vars(cassino)) == through_json(rules) == rules
    said = f"KH scores a bonus of 2 points. Taking most of {SEVENS} scores 2 points."
    assert said in rules.describe()


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: Bonus("", 1), "at least one card"),
        (lambda: Bonus("KH", 0), "at least 1"),
        (lambda: CLASSIC.replace(bonuses=[Bonus("KH", 1)] * 53), "at most 52"),
        (lambda: CLASSIC.replace(pack=Pack.FORTY, bonuses=[Bonus("KH 7D", 1)]), "name KH"),
    ],
)
def test_16_1_impossible_bonuses_are_refused(make, words):
    with pytest.raises(InvalidRulesError, match=words):
        make()
