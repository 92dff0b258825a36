"""Each bot plays as its description says."""

import random

from hypothesis import assume, given
from hypothesis import strategies as st

import cassino
from cassino import PARTNERSHIP, Build, Capture, Finish, legal_moves, player_view, position, testing
from cassino.bots import Easy, Expert, Master, Standard, solve
from tests.core.tables import tables
from tests.support import play, random_deal, share_of_examples


def hints(bot, state):
    return bot.hints(player_view(state, state.to_move), random.Random(0), count=100)


def choice(bot, state):
    return str(hints(bot, state)[0].move)


def estimates(bot, state):
    return {str(hint.move): hint.estimate for hint in hints(bot, state)}


@given(tables(most_loose=11).filter(lambda state: state.rules.finish is Finish.HIGHEST))
def test_easy_takes_the_most_cards_and_never_builds(state):
    most = max((len(move.targets) for move in legal_moves(state, kind=Capture)), default=0)
    found = hints(Easy(), state)
    assert len(found[0].move.targets) == found[0].estimate == most
    assert not any(isinstance(hint.move, Build) for hint in found)


def test_standard_prefers_a_spade():
    assert choice(Standard(), position(["KC", 1], "KD KS 5C", stock=16)) == "KC x KS"


def test_standard_builds_when_nobody_can_take_it():
    state = position(["5H 9H 9S 9D", 4], "4C 9C KD QD", stock=16, seed=0)
    assert choice(Standard(), state) == "5H + 4C 9C = 9"


def test_standard_leaves_no_sweep():
    state = position(["3H 8H", 2], "6C", stock=16, seed=0)
    without = position(["3H 8H", 2], "6C KC", stock=16, seed=0)
    assert (choice(Standard(), state), choice(Standard(), without)) == ("8H", "3H")


def nines(*, gone):
    """Seat 0 can build a 9. Either the other nines have been captured, or three kings have."""
    pile = "9C 9D 9S" if gone else "KC KD KH"
    return position(["5H 9H", 2], "4C QD", stock=8, piles=["", pile], seed=0)


def test_standard_remembers_nothing():
    assert hints(Standard(), nines(gone=True)) == hints(Standard(), nines(gone=False))


def test_expert_knows_when_a_build_is_safe():
    def with_unseen(hand):
        return position(["5H 9H", hand], "4C QD", stock="JC JD JH JS KC KD KH KS")

    assert choice(Expert(), with_unseen("TC TH")) == "5H + 4C = 9"
    safe, risky = (estimates(Expert(), with_unseen(hand)) for hand in ("TC TH", "9C 9D"))
    assert safe["5H + 4C = 9"] > risky["5H + 4C = 9"]


def test_a_partner_s_build_is_left_and_an_opponent_s_is_raised():
    def with_owner(seat):
        table = f"8[AS+AH+2S+4D]@{seat} KC"
        return position(["2H TH QD", 3, 3, 3], table, PARTNERSHIP, stock=16, seed=0)

    for bot in (Standard(), Expert(), Master(effort=30)):
        ours, theirs = (estimates(bot, with_owner(seat)) for seat in (2, 1))
        raised = "2H + AH AS 2S 4D = 10"
        assert theirs[raised] - theirs["QD"] > ours[raised] - ours["QD"]
        assert choice(bot, with_owner(1)) == raised


def minimax(state, seat):
    """Whether the seat wins the game, and its lead in the deal, with no pruning."""
    if state.deal_over:
        totals = [card.total for card in cassino.score(state)]
        lead = (totals[seat] - totals[1 - seat]) * (
            -1 if state.rules.finish is Finish.LOWEST else 1
        )
        return {None: 0, seat: 1, 1 - seat: -1}[state.winner], lead
    best = max if state.to_move == seat else min
    return best(minimax(cassino.apply(state, move), seat) for move in legal_moves(state))


@share_of_examples(0.3)
@given(
    testing.rules().map(lambda rules: rules.replace(players=2, partnerships=False)),
    st.integers(0, 999),
    st.sampled_from([5, 4, 3]),
)
def test_master_solves_the_last_round(rules, seed, left):
    state = list(random_deal(cassino.new_game(rules, seed=seed), seed))[-left - 1 :][0]
    assume(not state.stock and len(state.loose) < 12)
    seat = state.to_move
    found = hints(Master(effort=1), state)
    outcomes = [minimax(cassino.apply(state, hint.move), seat) for hint in found]
    assert outcomes[0] == minimax(state, seat)
    assert [hint.estimate for hint in found] == [lead for _, lead in outcomes]
    assert all(hint.exact for hint in found)
    assert set(solve(state)) == set(found)


def test_master_reads_a_trail_as_the_lack_of_a_card():
    """Seat 1 passed up Big Cassino, so it holds no ten, and a build of 10 is safe."""

    def gain_from_building(state):
        found = estimates(Master(), state)
        return found["6H + 4C TD = 10"] - found["TH x TD"]

    stock, hands = "TC TS 7C 7D 7H 8C 8D 8H", ["6H TH", "QC QD"]
    seen = play(position(["6H TH", "QC QD KC"], "TD 4C", stock=stock, to_move=1, dealer=0), "KC")
    unseen = position(hands, "TD 4C KC", stock=stock)
    assert gain_from_building(seen) > gain_from_building(unseen)
