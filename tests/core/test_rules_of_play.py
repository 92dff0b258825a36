"""A test for each numbered clause of sections 1 to 7 of the manual's rules page."""

import pytest

import cassino
from cassino import (
    CLASSIC,
    DECK,
    PARTNERSHIP,
    ROYAL,
    Build,
    Capture,
    CardSet,
    Reason,
    Rules,
    legal_moves,
    new_game,
    next_deal,
    position,
    score,
    score_piles,
)
from tests.support import all_but, finish_deal, play, random_deal, refusal, texts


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


def test_2_1_an_ace_is_one_and_faces_have_no_value():
    values = [CLASSIC.capture_values(card) for card in DECK[::4]]
    assert values == [(n,) for n in range(1, 11)] + [(), (), ()]
    assert values == [CLASSIC.table_values(card) for card in DECK[::4]]


def test_2_2_a_group_is_one_or_more_cards():
    state = position(["6H", "KD"], "6C AC 2C 3C")
    assert texts(legal_moves(state, kind=Capture)) == [
        "6H x 6C",
        "6H x AC 2C 3C",
        "6H x AC 2C 3C 6C",
    ]


def test_3_1_a_card_that_could_capture_may_trail():
    assert play(position(["9H KC", "2C KD"], "9C"), "9H").loose == CardSet("9C 9H")


def test_3_2_an_owner_may_not_trail():
    error = refusal(position(["9H KC", "2C KD"], "9[5D+4H]@0"), "KC")
    assert error.reason is Reason.OWNER_CANNOT_TRAIL


def test_4_1_any_selection_of_groups_and_builds():
    state = position(["9H KC", "9S KD"], "9C 4C 5C 9[6D+3D]@1")
    assert len(legal_moves(state, kind=Capture)) == 2**3 - 1
    after = play(state, "9H x 4C 5C")
    assert (after.loose, after.builds) == (CardSet("9C"), state.builds)


def test_4_2_a_build_is_taken_whole_and_at_its_own_value():
    state = position(["6H 4S TH", "6D KD KH"], "4D 6[4H+2C]@1")
    assert refusal(state, "4S x 4H").reason is Reason.PART_OF_BUILD
    assert refusal(state, "TH x 4D 4H 2C").reason is Reason.WRONG_BUILD_VALUE
    assert play(state, "6H x 4H 2C").builds == ()


def test_4_3_a_face_takes_one_of_its_rank():
    state = position(["KD", "2C"], "QD KC KH")
    assert texts(legal_moves(state, kind=Capture)) == ["KD x KC", "KD x KH"]


def test_4_4_the_played_card_goes_to_the_pile_too():
    state = play(position(["9H KC", "2C KD"], "4C 5C 7D"), "9H x 4C 5C")
    assert state.piles == (CardSet("9H 4C 5C"), CardSet())


def test_4_5_clearing_the_table_is_a_sweep_even_on_the_last_play():
    state = play(position(["9H", "9S"], ""), "9H", "9S x 9H")
    assert (state.sweeps, [entry.sweep for entry in state.log]) == ((0, 1), [False, True])
    assert play(position(["2H KC", "9S KD"], "2C 9[5D+4H]@1"), "2H x 2C").sweeps == (0, 0)


def test_5_1_the_mover_owns_the_build_and_frees_the_last_owner():
    state = play(position(["9H 9D", "9S 2C"], "9[5D+4H]@1"), "9D + 5D 4H = 9")
    assert [str(build) for build in state.builds] == ["9[5D+4H|9D]@0"]
    assert cassino.Trail("2C") in legal_moves(state)
    alone = Build("9D", "", 9)
    assert alone not in legal_moves(position(["9H 9D", "9S 2C"]))
    assert (
        refusal(position(["KH KD", "9S 2C"], "KC"), "KH + KC = 10").reason is Reason.FACE_IN_BUILD
    )


@pytest.mark.parametrize(
    ("hand", "table", "move", "laid"),
    [
        ("5H 9C", "4C", "5H + 4C = 9", "9[5H+4C]@0"),
        ("5H 5C", "5S", "5H + 5S = 5", "5[5S|5H]@0"),
        ("9D 9C", "4C 5H", "9D + 4C 5H = 9", "9[5H+4C|9D]@0"),
        ("9D 9C", "9[5H+4C]@0", "9D + 4C 5H = 9", "9[5H+4C|9D]@0"),
    ],
)
def test_5_2_the_parts_split_into_groups_of_the_value(hand, table, move, laid):
    assert str(play(position([hand, "KC KD"], table), move).builds[0]) == laid


def test_5_3_one_group_is_single_and_more_are_multiple():
    state = position(["4D 4S 8C", "KC KD KH"], "4H")
    assert not play(state, "4D + 4H = 8").builds[0].is_multiple
    assert play(state, "4D + 4H = 4").builds[0].is_multiple


def test_5_4_raising():
    state = position(["2H 8C", "6D 8S"], "8D 6[4S+2C]@1 8[5C+3C]@1")
    after = play(state, "2H + 4S 2C 8D 5C 3C = 8")
    assert [str(build) for build in after.builds] == ["8[5C+3C|8D|4S+2H+2C]@0"]
    helped = position(["2H 9C", "6D KS"], "AD 6[4S+2C]@1")
    assert refusal(helped, "2H + AD 4S 2C = 9").reason is Reason.RAISES_WITH_LOOSE
    multiple = position(["2H 6C", "4S KS"], "4[4D|4H]@1")
    assert refusal(multiple, "2H + 4D 4H = 6").reason is Reason.RAISES_MULTIPLE_BUILD


def test_5_5_two_builds_of_one_value_may_stand_apart():
    state = play(position(["2C 8D", "8S KD"], "6D 8[5H+3H]@1"), "2C + 6D = 8")
    assert sorted(build.owner for build in state.builds) == [0, 1]


def test_6_1_the_owner_keeps_a_card_for_each_build():
    error = refusal(position(["9H KC", "2C KD"], "9C 9[5D+4H]@0"), "9H x 9C")
    assert (error.reason, str(error)) == (
        Reason.MUST_KEEP_CARD,
        "You must keep a 9 for your build of 9.",
    )


def test_6_2_one_card_for_one_value():
    state = position(["7C 3H", "KC KD"], "4D 7[5C+2H]@0")
    assert len(play(state, "3H + 4D = 7").builds) == 2
    aces = position(["AS 6C", "QD QH"], "8D 1[AC|AD]@0", ROYAL)
    assert refusal(aces, "6C + 8D = 14").reason is Reason.NO_CARD_FOR_BUILD


def test_6_3_the_duty_is_the_seats():
    state = position(["5H KC", "2C KD", "9S 8H", "3C KS"], "4C 8[6D+2D]@2", PARTNERSHIP)
    assert refusal(state, "5H + 4C = 9").reason is Reason.NO_CARD_FOR_BUILD
    assert play(state, "KC").loose == CardSet("4C KC")


def test_6_4_there_is_always_a_move_and_no_build_outlasts_the_hands():
    states = [state for seed in range(10) for state in random_deal(new_game(seed=seed), seed)]
    assert all(legal_moves(state) for state in states if not state.deal_over)
    assert any(state.builds for state in states)
    assert not any(state.builds for state in states if len(state.log) % 8 == 0)


def test_7_1_leftovers_go_to_the_last_capturer_and_are_no_sweep():
    state = play(position(["9H", "KD"], "9C 2D"), "9H x 9C", "KD")
    assert (state.piles[0], state.loose) == (CardSet("9H 9C 2D KD"), CardSet())
    assert (state.deals[0].leftovers, state.sweeps) == (CardSet("2D KD"), (0, 0))


def test_7_1_a_finished_deal_keeps_its_piles_sweeps_and_last_capturer():
    state = play(position(["KD", "9H"], "9C", to_move=1), "9H x 9C", "KD")
    deal = next_deal(state).deals[0]
    assert deal.piles == (CardSet(), CardSet("9H 9C KD"))
    assert (deal.sweeps, deal.last_capturer) == ((0, 1), 1)


def test_7_1_with_no_capture_the_table_is_unclaimed():
    state = play(position(["9H", "KD"], "AS"), "9H", "KD")
    assert state.loose == state.deals[0].leftovers == CardSet("AS 9H KD")
    assert (state.scores, state.last_capturer) == ((0, 0), None)


def test_7_2_a_tie_for_most_scores_for_nobody():
    level = score_piles(["3S 3C", "4S 4C", "5C"], Rules(players=3))
    assert [card.total for card in level] == [0, 0, 0]
    ahead = score_piles(["3S 3C 3D", "4S 5S", "5C 6C"], Rules(players=3))
    assert [(card.cards, card.spades) for card in ahead] == [(3, 0), (0, 1), (0, 0)]


def test_7_3_the_worked_example():
    pile = "AS 2S 3S 4S 5S 6S 7S 8S AH TD 2C 3C 4C 5C 6C 7C 8C 9C TC JC QC KC 2D 3D 4D 5D 6D 7D"
    first, second = score_piles([pile, all_but(pile)], sweeps=[1, 0])
    assert (first.cards, first.spades, first.aces, first.sweeps) == (3, 1, 2, 1)
    assert (first.big_cassino, first.little_cassino) == (2, 1)
    assert (first.total, second.total) == (10, 2)


@pytest.mark.parametrize(
    ("before", "winner"),
    [((16, 0), None), ((17, 0), 0), ((17, 20), 0), ((0, 20), None)],
)
def test_7_4_the_game_ends_after_a_deal(before, winner):
    state = play(position(["AH", "KD"], "AC 5D", scores=before, piles=["", ""]), "AH x AC")
    assert score(state)[0].total == 5
    assert (state.scores, state.game_over) == (before, False)
    state = play(position(["AH", "KD"], "3C", scores=before, last_capturer=0), "AH", "KD")
    assert (state.scores, state.winner) == ((before[0] + 4, before[1]), winner)


def test_7_4_with_a_tie_at_the_top_all_play_on():
    state = position(["AH", "KD"], "3C", scores=[18, 20], piles=["", "TD"], last_capturer=0)
    state = play(state, "AH", "KD")
    assert (state.scores, state.game_over) == ((22, 22), False)
    assert next_deal(state).scores == (22, 22)
