"""The switches and the presets. The naive generator covers how they combine."""

import contextlib
import enum
import inspect
import pickle
import pydoc
import re
from pathlib import Path

import attrs
import pytest
from hypothesis import given, settings

import cassino
from cassino import (
    CLASSIC,
    DRAW,
    FINNISH,
    PARTNERSHIP,
    PRESETS,
    SPADE,
    InvalidRulesError,
    Reason,
    Rules,
    Scoring,
    new_game,
    position,
    score,
    score_piles,
    testing,
)
from tests.support import all_but, play, random_deal, refusal

from . import naive
from .test_each_switch import NOT_OF_PLAY

NOTHING = dict.fromkeys(["most_cards", "most_spades", "big_cassino", "little_cassino", "ace"], 0)


def scoring(**fields):
    return Rules(scoring=Scoring(**fields))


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


def test_nordic_values():
    cards = ["AC", "2C", "2S", "TC", "TD", "KH"]
    assert [FINNISH.capture_values(c) for c in cards] == [(14,), (2,), (15,), (10,), (16,), (13,)]
    assert [FINNISH.table_values(c) for c in cards] == [(1,), (2,), (2,), (10,), (10,), (13,)]


def test_draw_refills_the_hand_while_the_stock_lasts():
    states = list(random_deal(new_game(DRAW, deck=cassino.DECK)))
    assert cassino.DECK[12] in states[1].hands[0]
    assert all(len(hand) == 4 for state in states[:41] for hand in state.hands)
    assert [state.round_number for state in states] == [1] * 40 + [2] * 9
    assert states[0].round_count == 2


def test_the_duty_is_checked_before_the_draw():
    state = position(["5H KC", "2C KD"], "4C", DRAW, stock="9H 9S")
    assert refusal(state, "5H + 4C = 9").reason is Reason.NO_CARD_FOR_BUILD


def test_a_partners_build_may_be_raised_when_ones_own_may_not():
    rules = cassino.PARTNERSHIP.replace(raise_own_build=False)
    state = position(["2H 8C", "KC KD", "6D QC", "KH KS"], "6[4S+2C]@2", rules)
    assert play(state, "2H + 4S 2C = 8").builds[0].owner == 0


def test_sweeps_that_score_nothing_are_still_marked():
    state = play(position(["9H KC", "2C KD"], "9C", scoring(sweep=0)), "9H x 9C")
    assert (state.sweeps, state.log[0].sweep, score(state)[0].sweeps) == ((1, 0), True, 0)


@pytest.mark.parametrize(("stock", "sweep"), [(0, False), (1, True)])
def test_last_round_sweeps_look_at_the_stock_before_the_play(stock, sweep):
    rules = scoring(last_round_sweeps=False).replace(draw=True)
    state = play(position(["9H KC", "2C KD"], "9C", rules, stock=stock), "9H x 9C")
    assert (state.log[0].sweep, state.sweeps) == (sweep, (int(sweep), 0))


def test_sweeps_cancel_by_the_smallest_count():
    rules = scoring(sweeps_cancel=True, sweep=2).replace(players=3)
    assert [c.sweeps for c in score_piles([""] * 3, rules, sweeps=[3, 1, 2])] == [4, 0, 2]


@pytest.mark.parametrize(("scores", "points"), [((9, 9), 2), ((0, 10), 0), ((11, 0), 0)])
def test_sweeps_until(scores, points):
    cards = score_piles(["", ""], scoring(sweeps_until=10), sweeps=[2, 0], scores=scores)
    assert cards[0].sweeps == points


def test_sweeps_until_looks_at_the_scores_before_the_deal():
    state = play(position(["AH", "AD"], "", scoring(sweeps_until=10), scores=[0, 9]), "AH", "ADxAH")
    assert state.scores == (0, 15)
    assert score(state) == state.deals[-1].scorecards


def test_spades_and_the_last_capture():
    assert [card.spades for card in score_piles(["JS 3S", "4S"], SPADE)] == [3, 1]
    rules = cassino.PARTNERSHIP.replace(scoring=Scoring(last_capture=2))
    assert [c.last_capture for c in score_piles(["", ""], rules, last_capturer=3)] == [0, 2]


@given(testing.rules())
def test_the_points_of_the_cards_add_up_to_the_scorecard(rules):
    rules = Rules(scoring=rules.scoring)
    for card in cassino.DECK:
        mine = score_piles([[card], all_but(str(card))], rules)[0]
        assert rules.scoring.points(card) == mine.total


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


def test_the_presets_are_a_mapping_that_can_be_pickled():
    assert pickle.loads(pickle.dumps(PRESETS)) == PRESETS
    assert (len(PRESETS), "'laisto': Rules(" in repr(PRESETS)) == (13, True)


def test_one_source_of_points_is_enough():
    assert Scoring(**NOTHING).sweep == 1
    for field in [*NOTHING, "last_capture", "each_spade", "jack_of_spades"]:
        assert getattr(Scoring(**NOTHING | {field: 1}, sweep=0), field) == 1


@pytest.mark.parametrize("kind", [Rules, Scoring])
def test_every_field_checks_its_type(kind):
    for field in attrs.fields(kind):
        default = getattr(kind(), field.name)
        for wrong in ("1", 1.0, 1 if isinstance(default, bool) else True):
            with pytest.raises(TypeError, match=field.name):
                kind(**{field.name: wrong})
    with pytest.raises(TypeError):
        kind(2)
    with pytest.raises(TypeError, match="colour"):
        kind().replace(colour="red")


def every_change():
    """For each declared field and each of its settings, rules before and after it is set."""
    base = PARTNERSHIP.replace(must_capture=cassino.MustCapture.ALL)
    yield "players", Rules(players=3), CLASSIC
    yield "players", Rules(players=4), CLASSIC
    yield "stealing", Rules(stealing=True), CLASSIC
    yield "values", Rules(values=cassino.CardValues.CHOICE), CLASSIC
    yield "bonuses", base, base.replace(bonuses=[cassino.Bonus("KH", 2)])
    yield "bonuses", base, base.replace(bonuses=[cassino.Bonus("7C 7D", 1, most=True)])
    for group in (base, base.scoring):
        for name, usual in attrs.asdict(group, recurse=False).items():
            if isinstance(usual, enum.Enum):
                others = [member for member in type(usual) if member is not usual]
            else:
                others = [not usual] if isinstance(usual, bool) else [7]
            for other in (
                others if name not in ("players", "scoring", "stealing", "bonuses") else ()
            ):
                if other is cassino.CardValues.CHOICE:
                    continue
                changed = group.replace(**{name: other})
                yield name, base, changed if group is base else base.replace(scoring=changed)


FIELDS = {*attrs.fields_dict(Rules), *attrs.fields_dict(Scoring)} - {"scoring"}


def test_every_field_shows_in_the_description():
    assert {name for name, _, _ in every_change()} == FIELDS
    for name, before, after in every_change():
        assert before.describe() != after.describe(), name
    changes = {rules for _, *both in every_change() for rules in both}
    descriptions = [rules.describe() for rules in (*changes, scoring(sweep=0))]
    assert len(set(descriptions)) == len(descriptions)
    assert all(text.isascii() and len(text) < 1800 for text in descriptions)


def test_help_describes_every_field():
    shown = pydoc.render_doc(Rules) + pydoc.render_doc(Scoring)
    assert [name for name in sorted(FIELDS) if f":param {name}: " not in shown] == []


def test_every_field_is_on_the_variants_page():
    page = (Path(__file__).parents[2] / "docs" / "variants.md").read_text(encoding="utf-8")
    examples = "".join(re.findall(r"^```py.*?^```", page, re.DOTALL | re.MULTILINE))
    assert [name for name in sorted(FIELDS) if not re.search(rf"\b{name}=", examples)] == []


def test_every_field_of_play_is_known_to_the_naive_generator():
    """A field that is new here has to be taught to it, or declared not to change the moves."""
    read = set(re.findall(r"rules\.(\w+)", inspect.getsource(naive)))
    assert read == set(attrs.fields_dict(Rules)) - NOT_OF_PLAY


def test_every_setting_of_every_field_is_drawn():
    seen = set()

    @settings(max_examples=100)
    @given(testing.rules())
    def note(rules):
        for each in (rules, rules.scoring):
            seen.update(attrs.asdict(each, recurse=False).items())

    note()
    for name, *both in every_change():
        values = {getattr(r if hasattr(r, name) else r.scoring, name) for r in both}
        if all(isinstance(value, (bool, enum.Enum)) for value in values):
            assert {(name, value) for value in values} <= seen
        assert sum(field == name for field, _ in seen) > 1


def test_every_field_is_saved_in_both_formats():
    for name, _, rules in every_change():
        state = new_game(rules, seed=1)
        assert cassino.from_dict(cassino.to_dict(state)).rules == rules, name
        assert cassino.read_record(cassino.write_record(state)).rules == rules, name


@pytest.mark.parametrize("preset", PRESETS.values(), ids=PRESETS)
def test_every_word_of_every_field_is_read_after_every_preset(preset):
    for name, usual in attrs.asdict(preset, recurse=False).items():
        for word in type(usual) if isinstance(usual, enum.Enum) else ():
            with contextlib.suppress(InvalidRulesError):
                state = new_game(preset.replace(**{name: word}), seed=1)
                assert cassino.read_record(cassino.write_record(state)) == state


def test_the_description_leaves_out_what_is_not_in_force():
    assert "build" not in FINNISH.describe().lower()
    assert "most spades" not in SPADE.describe()
    assert "Winning: the game is one deal" in cassino.SOUTH_AFRICAN.describe()
