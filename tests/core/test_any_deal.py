"""Chapter 13, clause by clause; and a dealer that the caller names."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cassino
from cassino import (
    CLASSIC,
    Finish,
    InvalidPositionError,
    InvalidRulesError,
    Pack,
    Rules,
    Scoring,
    Ties,
    new_game,
    next_deal,
    player_view,
    position,
    score_piles,
    testing,
)
from tests.support import finish_deal, play, random_deal, share_of_examples

FORTY = Rules(pack=Pack.FORTY)
NOTHING = dict.fromkeys(["most_cards", "most_spades", "big_cassino", "little_cassino", "ace"], 0)
CARRY = Rules(scoring=Scoring(most_spades=2, ties=Ties.CARRY))


def test_13_1_a_seed_deals_forty_cards_as_it_does_52_without_the_faces():
    def deck(rules):
        state = new_game(rules.replace(hand_size=1, table_size=0), seed=5)
        return [*state.hands[0], *state.hands[1], *state.stock]

    assert deck(FORTY) == [card for card in deck(CLASSIC) if card.rank.value <= 10]
    assert (len(Pack.FORTY.cards), Pack.FULL.cards) == (40, set(cassino.DECK))


def test_13_1_faces_are_neither_unseen_nor_sampled_nor_drawn():
    for state in (new_game(FORTY), position(["9H", 1], "", FORTY, stock=4, rest_unseen=True)):
        view = player_view(state, 0)
        assert view.unseen | view.hand | view.loose == Pack.FORTY.cards
        assert set(cassino.sample_state(view, random.Random(1)).stock) <= Pack.FORTY.cards


@pytest.mark.parametrize(
    "make",
    [
        lambda: position(["KH", "2C"], "", FORTY),
        lambda: position(["9H", "2C"], "KH", FORTY),
        lambda: position(["9H", "2C"], "", FORTY, piles=["KH", ""]),
        lambda: position(["9H", "2C"], "", FORTY, stock="3C 4C 5C KH"),
        lambda: new_game(FORTY, deck=[*cassino.DECK[:39], "KH"]),
        lambda: cassino.new_view(0, "2C 3C 4C KH", "2D 3D 4D 5D", FORTY),
        lambda: score_piles(["KH", ""], FORTY),
    ],
)
def test_13_1_a_face_is_refused_by_name(make):
    with pytest.raises(InvalidPositionError, match="pack=FORTY there is no KH"):
        make()


def test_13_1_twenty_one_of_forty_cards_secure_most_cards():
    def secured(count):
        state = position(["TH", "TC"], "", FORTY, piles=[cassino.DECK[:count], ""])
        return cassino.score(state, secured=True)[0].cards

    assert (secured(20), secured(21)) == (0, 3)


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


def test_13_3_the_last_round_is_shared_out_from_the_seat_to_move():
    states = list(random_deal(new_game(Rules(players=5), seed=1)))
    rounds = [(s.round_number, s.round_count, [*map(len, s.hands)]) for s in states[::20]]
    assert rounds == [(1, 3, [4] * 5), (2, 3, [4] * 5), (3, 3, [2, 2, 2, 1, 1])]

    stock = "2C 3C 4C 5C 6C 7C 8C 9C"
    start = position(["", "", "KH", "", ""], "", Rules(players=5), to_move=2, dealer=0, stock=stock)
    assert [*map(str, play(start, "KH").hands)] == ["6C 7C", "8C", "9C", "2C 3C", "4C 5C"]
    assert [player_view(start, seat).cards_due for seat in range(5)] == [2, 1, 1, 2, 2]


@pytest.mark.parametrize(
    ("stock", "fits"), [(0, True), (8, True), (28, True), (7, False), (20, False)]
)
def test_13_4_a_composed_stock_is_one_that_play_could_leave(stock, fits):
    def compose(**fields):
        return position([1] * 5, "", Rules(players=5, **fields), stock=stock)

    assert len(compose(draw=True).stock) == stock
    if fits:
        assert finish_deal(compose()).deal_over
    else:
        with pytest.raises(InvalidPositionError, match="rounds of 20 cards and a last round of 8"):
            compose()


def test_13_5_a_split_tie_is_rounded_down_and_a_tie_at_none_scores_nothing():
    rules = Rules(players=3, scoring=Scoring(most_spades=3, ties=Ties.SPLIT))
    points = score_piles(["3C 4C", "3D 4D", "3H"], rules)
    assert [(card.cards, card.spades) for card in points] == [(1, 0), (1, 0), (0, 0)]


def test_13_6_carried_points_pile_up_until_one_side_wins_them():
    state = position(
        ["9H", ""], "9D", CARRY, piles=["3S", "4S"], last_capturer=0, carried=(3, 2), seed=1
    )
    end = play(state, "9H x 9D")
    assert (end.scores, end.carried, next_deal(end).carried) == ((7, 0), (3, 2), (0, 4))
    assert state != position(["9H", ""], "9D", CARRY, piles=["3S", "4S"], last_capturer=0, seed=1)
    assert score_piles(["3S", ""], CARRY, carried=(0, 4))[0].spades == 6


def test_13_7_only_an_outright_majority_is_secured_with_what_is_carried():
    def secured(rules, piles, **more):
        state = position(["9H", "9C"], "", rules, piles=piles, last_capturer=0, **more)
        return [card.spades for card in cassino.score(state, secured=True)]

    assert secured(CARRY, ["3S 4S 5S 6S 7S 8S 9S", ""], carried=(0, 2)) == [4, 0]
    split = FORTY.replace(scoring=Scoring(most_spades=2, ties=Ties.SPLIT))
    assert secured(split, ["AS 2S 3S 4S 5S", "6S 7S 8S 9S TS"]) == [0, 0]


@pytest.mark.parametrize(
    ("rules", "carried", "error"),
    [
        (CLASSIC, (0, 1), InvalidPositionError),
        (CARRY, (-1, 0), InvalidPositionError),
        (CARRY, (1, 2, 3), InvalidPositionError),
        (CARRY, 3, TypeError),
    ],
)
def test_bad_carried_points_are_refused(rules, carried, error):
    with pytest.raises(error, match="carried"):
        new_game(rules, carried=carried)


def test_1_2_later_deals_go_on_from_a_named_dealer():
    end = finish_deal(new_game(Rules(players=3, target=99), seed=1))
    second = next_deal(end, dealer=1)
    assert (second.dealer, second.to_move, next_deal(finish_deal(second)).dealer) == (1, 2, 2)
    view = cassino.next_view(player_view(end, 0), second.hands[0], second.loose, dealer=1)
    assert view == player_view(second, 0)
    assert list(cassino.replay(second))[-1] == second
    with pytest.raises(InvalidPositionError, match="dealer must be from 0 to 2"):
        next_deal(end, dealer=3)


@share_of_examples(0.5)
@given(testing.rules())
def test_every_deal_has_a_description_and_a_short_repr(rules):
    assert eval(repr(rules), vars(cassino)) == rules
    assert ("forty cards" in rules.describe()) == (rules.pack is Pack.FORTY)


def test_a_repr_names_only_what_is_not_the_default():
    assert repr(CLASSIC) == "Rules()"
    assert repr(CARRY) == "Rules(scoring=Scoring(most_spades=2, ties=Ties.CARRY))"


@share_of_examples(0.1)
@given(st.integers(0, 2**32))
def test_six_seats_that_all_own_builds_are_sampled(seed):
    builds = "5[4C+AC]@1 6[4D+2C]@2 7[4H+3C]@3 8[5C+3D]@4 9[6C+3H]@5 10[8C+2D]@1"
    view = player_view(
        position([6] * 6, builds, Rules(players=6, hand_size=8), stock=0, seed=seed), 0
    )
    assert player_view(cassino.sample_state(view, random.Random(seed)), 0) == view
