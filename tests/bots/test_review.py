"""Reviews: whose plays are judged, from what, and what is claimed."""

import copy
import json
import math
import pickle
import random
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cassino
from cassino import CLASSIC, Capture, Finish, Trail, legal_moves, player_view, position, turns
from cassino.bots import BotError, Easy, Hint, Master, play_game, random_move, review, solve
from cassino.testing import states
from tests.support import finish_deal, play, random_deal, share_of_examples


class Greedy:
    """A user's adviser. It uses its `rng`, and can note what it is asked."""

    def __init__(self, asked=None):
        self.asked = asked

    def __call__(self, view, rng):
        return self.hints(view, rng)[0].move

    def hints(self, view, rng, /, *, count=3, moves=None):
        if self.asked is not None:
            self.asked.append((view, moves))
        rated = [Hint(m, len(m.targets) + rng.random() / 2) for m in moves or legal_moves(view)[:9]]
        return tuple(sorted(rated, key=lambda hint: -hint.estimate)[: None if moves else count])


class Scripted(Greedy):
    def __init__(self, hints):
        self.hints = lambda view, rng, count=3, moves=None: hints(moves)


def ending(**more):
    return position(["KH 5H", "5S 9C"], "KS 5D AC", **more)


@pytest.fixture(scope="module")
def game():
    return play_game([Easy(), Easy()], CLASSIC.replace(target=12), seed=1)


@pytest.fixture(scope="module")
def reviewed(game):
    return review(game, Greedy())


def test_each_play_of_each_deal_has_a_verdict(game, reviewed):
    assert len(game.deals) > 1
    assert [(v.deal, v.number, v.play) for v in reviewed] == [
        (deal, number, made)
        for deal, each in enumerate(game.deals, 1)
        for number, made in enumerate(each.log, 1)
    ]


def test_the_adviser_sees_only_the_mover_s_view_and_no_forced_play(game):
    asked = []
    verdicts = iter(review(game, Greedy(asked)))
    for before, made, _ in turns(game):
        view, verdict = player_view(before, made.seat), next(verdicts)
        calls = [moves for shown, moves in asked if shown == view]
        asked = asked[len(calls) :]
        if len(legal_moves(view)) == 1:
            assert (calls, verdict.best, verdict.loss) == ([], made.move, 0)
        elif verdict.best != made.move:
            assert calls[0] is None
            assert set(calls[1]) == {hint.move for hint in verdict.hints}
    assert not asked


@share_of_examples(0.15)
@given(states())
def test_any_state_can_be_reviewed(state):
    found = review(state, Greedy(), seats=[state.to_move])
    own = [turn for turn in turns(state) if turn.play.seat == state.to_move]
    for verdict, (before, made, _) in zip(found, own, strict=True):
        assert verdict.play == made
        assert verdict.best in legal_moves(before)
        assert verdict.loss >= 0
        if before.stock or before.rules.side_count > 2:
            assert not verdict.exact
            assert not verdict.decisive


def test_loaded_and_sampled_games_get_the_verdicts_of_the_dealt_one():
    state = list(random_deal(cassino.new_game(seed=2)))[21]
    expected = review(state, Greedy(), seats=[1])
    loaded = cassino.from_dict(cassino.to_dict(state), cassino.GameState)
    sampled = cassino.sample_state(player_view(state, 1), random.Random(0))
    assert sampled != state
    for other in (loaded, cassino.read_record(cassino.write_record(state)), sampled):
        assert review(other, Greedy(), seats=[1]) == expected


def record_of(game, **more):
    [record] = cassino.read_records(cassino.write_record(game, **more))
    return record


def typed(state, hands):
    """The record of a game with real cards."""
    rules, [opening, *_] = "draw" if state.rules.draw else "classic", cassino.replay(state)
    plays = "\n".join(str(made.move) for made in state.log)
    deal = f"Deal 1\nTable: {opening.loose}\n{plays}\nHands: {hands}"
    [record] = cassino.read_records(f"Cassino record 2\nRules: {rules}\n{deal}\nEnd")
    return record


def test_a_record_gets_no_verdict_that_rests_on_a_made_up_card():
    state = list(random_deal(cassino.new_game(seed=2)))[12]
    true = list(review(state, Greedy()))
    found = review(typed(state, "? / ?"), Greedy())
    assert list(found) == true[:8]
    assert "; 4 left out, as some cards are only a guess" in str(found).splitlines()[0]
    half_known = typed(state, f"{state.hands[0]} / {min(state.hands[1])} ?")
    assert list(review(half_known, Greedy())) == true[:8] + true[8::2]
    assert "left out" not in str(review(half_known, Greedy(), seats=[0]))
    known = typed(state, "{} / {}".format(*state.hands))
    assert review(known, Greedy()) == review(state, Greedy())


@pytest.mark.parametrize("plays", [12, 44])
@pytest.mark.parametrize("seat", [0, 1])
def test_a_view_of_notes_gets_no_verdict_on_its_made_up_hand(plays, seat):
    state = list(random_deal(cassino.new_game(seed=2)))[plays]
    view = player_view(typed(state, "? / ?").state, seat)
    true = review(state, Greedy(), seats=[0, 1])
    assert review(view, Greedy(), seats=[0, 1])[:] == true[: plays - 4]


def test_with_draw_a_made_up_card_may_have_been_held_all_along():
    state = list(random_deal(cassino.new_game(cassino.DRAW, seed=2)))[14]
    assert not review(typed(state, f"{state.hands[0]} / ?"), Greedy(), seats=[1])


@share_of_examples(0.1)
@given(states() | states(cassino.DRAW) | states(deal_over=True), st.integers(0, 99))
def test_no_verdict_rests_on_a_made_up_card(state, seed):
    def asked_about(game, **options):
        asked = []
        found = review(game, Greedy(asked), **options)
        return found, {(view.deal_number, len(view.log)): view for view, _ in asked}

    view = player_view(state, seed % state.rules.players)
    sampled = cassino.sample_state(view, random.Random(seed))
    true, true_views = asked_about(state)
    for guess in (
        view,
        sampled,
        cassino.from_dict(cassino.to_dict(sampled)),
        cassino.read_record(cassino.write_record(view)),
    ):
        found, views = asked_about(guess, seats=range(state.rules.players))
        assert views.items() <= true_views.items()
        assert set(found) <= set(true)
        left_out = len(true) - len(found)
        assert (f"; {left_out} left out" in str(found)) == bool(left_out)
        if not state.rules.draw:
            assert {verdict for verdict in true if verdict.play.seat == view.seat} <= set(found)


def test_a_view_is_judged_for_its_own_seat(game):
    state = list(cassino.replay(game))[60]
    assert review(player_view(state, 1), Greedy()) == review(state, Greedy(), seats=[1])


def test_a_hand_that_was_drawn_by_chance_gets_no_verdict_until_a_play_adopts_it():
    found = review(finish_deal(position([2, "5S 9C"], "KS 5D AC", seed=1)), Greedy())
    assert [(verdict.number, verdict.exact) for verdict in found] == [
        (2, False),
        (3, False),
        (4, False),
    ]
    assert "1 left out" in str(found)


@pytest.mark.parametrize("stock", [0, 8])
def test_no_verdict_rests_on_a_guess_of_which_cards_are_in_play(stock):
    def after_a_play(rest_unseen):
        start = position(["KH 5H", 2], "KS 5D AC", stock=stock, rest_unseen=rest_unseen, seed=1)
        return play(start, "KH x KS")

    state = after_a_play(False)
    view = player_view(state, 0)
    for guess in (state, view, record_of(state), record_of(view)):
        assert str(review(guess)).startswith("0 plays, 0 costly; 1 left out")
    assert len(review(after_a_play(True), Greedy())) == 1


def test_a_view_knows_which_cards_are_in_play():
    state = play(ending(stock="2C 2D 2H 2S 3C 3D 3H 3S"), "KH x KS")
    for known in (player_view(state, 0), record_of(player_view(state, 0))):
        assert list(review(known, Greedy())) == list(review(state, Greedy())) != []


def test_only_the_last_deal_has_made_up_cards(game):
    state = list(cassino.replay(game))[51]
    found = review(record_of(player_view(state, 0)), Greedy())
    assert [(v.deal, v.play.seat) for v in found[46:]] == [(1, 0), (1, 1), (2, 0)]


def test_a_move_that_the_adviser_bans_is_never_the_best():
    state = play(ending(scores=[18, 18]), "KH")
    allowed = [Hint(Capture("KH", "KS"), -4), Hint(Trail("KH"), -5)]
    strict = Scripted(lambda moves: [h for h in allowed if moves is None or h.move in moves])
    [verdict] = review(state, strict)
    assert (verdict.best, verdict.loss, verdict.decisive) == (Capture("KH", "KS"), 1, False)


def test_a_verdict_depends_on_the_seed_but_not_on_the_seats_or_the_executor():
    game = list(random_deal(cassino.new_game(seed=3)))[30]
    reviewed = review(game, Greedy())
    assert list(review(game, Greedy(), seats=iter([1, 1]))) == [v for v in reviewed if v.play.seat]
    assert review(game, Greedy(), seed=1) != reviewed
    for pool in (ThreadPoolExecutor, ProcessPoolExecutor):
        with pool(2) as executor:
            assert review(game, Greedy(), executor=executor) == reviewed


def test_progress_counts_the_plays_judged():
    state, calls = finish_deal(ending()), []
    with ThreadPoolExecutor(2) as executor:
        review(state, seats=[1], executor=executor, progress=lambda *call: calls.append(call))
    assert calls == [(1, 2), (2, 2)]


def test_master_s_losses_in_the_last_round_are_those_of_solve():
    last_round = list(random_deal(cassino.new_game(seed=4)))[42]
    state = finish_deal(
        position(
            last_round.hands,
            [*last_round.loose, *last_round.builds],
            piles=last_round.piles,
            last_capturer=last_round.last_capturer,
        )
    )
    found = review(state)
    for verdict, (before, made, _) in zip(found, turns(state), strict=True):
        leads = {hint.move: hint.estimate for hint in solve(before)}
        assert verdict.exact
        assert verdict.loss == max(leads.values()) - leads[made.move]
        assert (verdict.best == made.move) == (verdict.loss == 0)
    assert any(verdict.loss for verdict in found)


@pytest.mark.parametrize("bot", [Master(), Easy(), Greedy()], ids=["Master", "Easy", "own"])
@pytest.mark.parametrize(
    ("scores", "move", "decisive"),
    [
        ([0, 0], "KH x KS", False),
        ([18, 0], "KH x KS", True),  # gives up a win
        ([0, 18], "KH x KS", True),  # allows one
        ([18, 18], "5H x 5D", False),
        ([25, 25], "KH", True),
    ],
)
def test_decisive_does_not_rest_on_the_adviser(bot, scores, move, decisive):
    [verdict] = review(play(ending(scores=scores), move), bot)
    assert verdict.decisive is decisive
    assert verdict.exact is isinstance(bot, Master)
    if decisive:
        assert verdict.best == Capture("5H", "5D")


@pytest.mark.parametrize("finish", [Finish.HIGHEST, Finish.AT_ONCE, Finish.IN_ORDER, Finish.EXACT])
def test_decisive_agrees_with_trying_every_line(finish):
    def result(state, side):
        if state.deal_over:
            return 0 if state.winner is None else 1 if state.winner == side else -1
        results = [result(cassino.apply(state, move), side) for move in legal_moves(state)]
        return max(results) if state.to_move == side else min(results)

    seen = set()
    for seed in range(12):
        cards, rules = (
            random.Random(seed).sample(cassino.DECK[:32], 7),
            CLASSIC.replace(finish=finish),
        )
        start = position([cards[:2], cards[2:4]], cards[4:], rules, scores=[17, 17])
        end = finish_deal(start, seed)
        for verdict, (before, made, after) in zip(review(end, Greedy()), turns(end), strict=True):
            best = result(before, made.seat)
            assert verdict.decisive == (result(after, made.seat) < best)
            if verdict.decisive:
                assert result(cassino.apply(before, verdict.best), made.seat) == best
            seen.add(verdict.decisive)
    assert seen == {True, False}


def test_where_the_lowest_score_wins_the_points_taken_are_the_loss():
    # After the capture the other nine is trailed, and ours must take it: most spades, 2 points.
    state = position(["5H 9C", "9S KD"], "5D AS", cassino.LAISTO)
    [verdict] = review(play(state, "5H x 5D"))
    assert (verdict.best, verdict.loss, verdict.exact) == (Trail("9C"), 2, True)


def test_missing_a_win_at_once_is_decisive():
    rules = CLASSIC.replace(finish=Finish.AT_ONCE)
    state = position(["AH 5H", "AS 9C"], "AD KC", rules, scores=[19, 19])
    [verdict] = review(play(state, "5H"), Easy())
    assert (verdict.decisive, verdict.best) == (True, Capture("AH", "AD"))


def test_nothing_is_proved_while_cards_are_hidden():
    boasting = Scripted(lambda moves: [Hint(m, 0, exact=True) for m in moves or [Trail("KH")]])
    for hidden in ({"rest_unseen": True}, {"stock": 8}):
        state = play(ending(scores=[18, 18], **hidden), "KH x KS", "5S x 5D", "5H")
        found = [*review(state, Master(effort=2)), *review(state, boasting, seats=[0])]
        assert not any(verdict.exact or verdict.decisive for verdict in found)


def test_a_move_that_ranks_first_with_a_lower_estimate_loses_nothing():
    for_the_game = [Hint(Trail("5H"), Fraction(1, 2)), Hint(Trail("KH"), 3)]
    [verdict] = review(play(ending(), "KH"), Scripted(lambda moves: for_the_game))
    assert (verdict.best, verdict.loss) == (Trail("5H"), 0)


def test_a_review_is_an_immutable_sequence(reviewed):
    assert isinstance(reviewed, Sequence)
    assert (reviewed[-1], reviewed[1:3]) == (list(reviewed)[-1], tuple(reviewed)[1:3])
    assert reviewed.index(reviewed[5]) == 5
    for value in (reviewed, reviewed[0]):
        twin = pickle.loads(pickle.dumps(value))
        assert (twin, hash(twin)) == (value, hash(value))
        assert copy.deepcopy(value) is value
        with pytest.raises(AttributeError):
            value.loss = 0


def test_a_verdict_has_the_view_and_the_hints_behind_it(game, reviewed):
    for verdict, (before, made, _) in zip(reviewed, turns(game), strict=True):
        assert verdict.view == player_view(before, made.seat)
        rated = {hint.move: hint.estimate for hint in verdict.hints}
        if len(legal_moves(before)) == 1:
            assert not rated
        else:
            assert min(3, len(legal_moves(before))) <= len(rated) == len(verdict.hints)
            assert verdict.hints[0].move == verdict.best
            assert verdict.loss == max(0, rated[verdict.best] - rated[made.move])
            assert verdict.decisive or [*rated.values()] == sorted(rated.values(), reverse=True)


def test_the_comments_go_into_a_record(game, reviewed):
    found = review(play(ending(scores=[18, 18]), "KH x KS", "5S x 5D"))
    assert found.comments() == {(1, 1): "Loses 9 against 5H x 5D. Decisive."}
    record = record_of(game, comments=reviewed.comments())
    assert len(record.comments) == len(str(reviewed).splitlines()) - 1 > 0


def test_rows_and_text():
    found = review(play(ending(scores=[18, 18]), "KH x KS", "5S x 5D"))
    assert json.loads(json.dumps(found.rows()))[0] == {
        **{"deal": 1, "number": 1, "seat": 0, "play": "KH x KS", "best": "5H x 5D"},
        **{"loss": 9.0, "exact": True, "decisive": True},
    }
    assert str(found).splitlines() == [
        "2 plays, 1 costly",
        "Deal 1, play 1, seat 0: KH x KS loses 9 against 5H x 5D (decisive)",
    ]
    assert str(found[1]) == "Deal 1, play 2, seat 1: 5S x 5D is best"
    assert repr(review(ending())) == "<Review: 0 plays, 0 costly>"


@pytest.mark.parametrize(
    ("hints", "cause"),
    [
        (lambda moves: 1 / 0, "ZeroDivisionError"),
        (lambda moves: (), "no hint"),
        (lambda moves: [Trail("5H")], "not a Hint"),
        (lambda moves: [Hint(Trail("5H"), -math.inf)], "-inf, not points"),
        (lambda moves: [Hint(Trail("2D"), 0)], "IllegalMoveError"),
        (lambda moves: [Hint(Trail("5H"), 0)], "just the moves given: KH and 5H"),
    ],
)
def test_a_faulty_adviser_is_named_with_the_play(hints, cause):
    with pytest.raises(BotError, match=f"Scripted failed on deal 1, play 1 .*{cause}") as caught:
        review(play(ending(), "KH"), Scripted(hints))
    assert caught.value.view == player_view(ending(), 0)


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        ({"state": cassino.public_view(ending())}, TypeError, "a Record or a PlayerView"),
        ({"state": ending(scores=[10**400] * 2), "bot": Greedy()}, cassino.CassinoError, "count"),
        ({"bot": random_move}, TypeError, "has hints"),
        ({"bot": Master}, TypeError, "with brackets"),
        ({"seats": 0}, TypeError, "list of seats"),
        ({"seats": [True]}, TypeError, "seat"),
        ({"seats": [2]}, cassino.InvalidPositionError, "seat"),
        ({"seed": None}, TypeError, "seed"),
        ({"executor": 2}, TypeError, "executor"),
        ({"progress": True}, TypeError, "progress"),
    ],
)
def test_bad_arguments(arguments, error, cause):
    with pytest.raises(error, match=cause):
        review(**{"state": ending(), **arguments})
