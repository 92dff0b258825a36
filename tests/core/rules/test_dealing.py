"""Seats, deals and turns: chapter 1 of the manual's rules, drawing, and clauses 13.1 to 13.4."""

import random

import pytest

import cassino
from cassino import (
    CLASSIC,
    DECK,
    DRAW,
    PARTNERSHIP,
    CardSet,
    InvalidPositionError,
    Pack,
    Reason,
    Rules,
    new_game,
    next_deal,
    player_view,
    position,
    score_piles,
)
from tests.support import finish_deal, play, random_deal, refusal

FORTY = Rules(pack=Pack.FORTY)


def test_1_1_partners_share_a_pile_and_their_sweeps():
    assert [PARTNERSHIP.side_of(seat) for seat in range(4)] == [0, 1, 0, 1]
    assert [Rules(players=4).side_of(seat) for seat in range(4)] == [0, 1, 2, 3]
    state = position(["2C KC", "3C KD", "3D KH", "4C KS"], "2D", PARTNERSHIP)
    state = play(state, "2C x 2D", "3C", "3D x 3C")
    assert state.piles == (CardSet("2C 2D 3C 3D"), CardSet())
    assert (state.sweeps, state.last_capturer) == ((2, 0), 2)


def test_1_2_the_last_seat_deals_first_and_the_deal_moves_on():
    state, turns = new_game(Rules(players=3, target=999), seed=1), []
    for _ in range(4):
        turns.append((state.deal_number, state.dealer, state.to_move))
        state = next_deal(finish_deal(state))
    assert turns == [(1, 2, 0), (2, 0, 1), (3, 1, 2), (4, 2, 0)]


def test_1_2_later_deals_go_on_from_a_named_dealer():
    end = finish_deal(new_game(Rules(players=3, target=99), seed=1))
    second = next_deal(end, dealer=1)
    assert (second.dealer, second.to_move, next_deal(finish_deal(second)).dealer) == (1, 2, 2)
    view = cassino.next_view(player_view(end, 0), second.hands[0], second.loose, dealer=1)
    assert view == player_view(second, 0)
    assert list(cassino.replay(second))[-1] == second
    with pytest.raises(InvalidPositionError, match="dealer must be from 0 to 2"):
        next_deal(end, dealer=3)


def test_1_3_four_to_each_seat_from_the_leader_then_four_to_the_table():
    state = new_game(deck=DECK)
    assert state.hands == (CardSet(DECK[:4]), CardSet(DECK[4:8]))
    assert (state.loose, state.stock) == (CardSet(DECK[8:12]), DECK[12:])
    second = next_deal(finish_deal(state), deck=DECK)
    assert second.hands == (CardSet(DECK[4:8]), CardSet(DECK[:4]))


@pytest.mark.parametrize(("players", "rounds"), [(2, 6), (3, 4), (4, 3)])
def test_1_4_new_hands_and_nothing_for_the_table(players, rounds):
    states = list(random_deal(new_game(Rules(players=players), deck=DECK)))
    assert len(states) == 1 + 48
    assert {state.round_count for state in states} == {rounds}
    assert [state.round_number for state in states[:-1]] == [
        1 + plays // (4 * players) for plays in range(48)
    ]
    second_round, top = states[4 * players], 4 * players + 4
    assert second_round.hands[0] == set(DECK[top : top + 4])
    assert second_round.loose <= set(DECK[:top])


def test_1_5_a_turn_is_one_card():
    state = play(position(["9H 5H", "9S 2C"], "4C"), "5H + 4C = 9")
    assert (state.hands, state.to_move) == ((CardSet("9H"), CardSet("9S 2C")), 1)
    assert refusal(state, "9H").reason is Reason.NOT_IN_HAND


def test_nothing_leaks_into_the_next_deal():
    over = play(position(["AH", "AD"], ""), "AH", "AD x AH")
    assert (over.sweeps, over.scores) == ((0, 1), (0, 6))
    fresh = next_deal(over)
    assert (fresh.sweeps, fresh.scores, fresh.last_capturer, fresh.log) == (
        (0, 0),
        (0, 6),
        None,
        (),
    )
    assert fresh.piles == (CardSet(), CardSet())


def test_draw_refills_the_hand_while_the_stock_lasts():
    states = list(random_deal(new_game(DRAW, deck=cassino.DECK)))
    assert cassino.DECK[12] in states[1].hands[0]
    assert all(len(hand) == 4 for state in states[:41] for hand in state.hands)
    assert [state.round_number for state in states] == [1] * 40 + [2] * 9
    assert states[0].round_count == 2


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
