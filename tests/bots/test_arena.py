"""Games, matches and their intervals."""

import math
import pickle
import random
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial

import pytest

import cassino
from cassino import PARTNERSHIP, CassinoError, Rules, Trail, legal_moves
from cassino.bots import BotError, Easy, Standard, play_game, play_match, random_move
from cassino.bots._arena import _SeedTotals, _summarize


def trails(view, rng):
    return legal_moves(view, kind=Trail)[0]


def crashes(view, rng):
    return 1 / 0


def cheats(view, rng):
    return Trail(min(view.unseen))


def mumbles(view, rng):
    return "7H"


def test_a_seed_fixes_a_game_and_its_decks():
    one, again, other = (play_game([random_move] * 2, seed=seed) for seed in (1, 1, 2))
    assert one.game_over
    assert one.deals == again.deals != other.deals
    assert next(iter(cassino.replay(one))) == cassino.new_game(seed=1)


def test_a_game_goes_on_from_any_state_under_its_rules():
    bots = [Easy()] * 4
    end = play_game(bots, PARTNERSHIP, seed=1)
    states = list(cassino.replay(end))
    for start in (states[5], next(state for state in states if state.deal_over), end):
        assert play_game(bots, start=start).deals == end.deals
    one, again, other = (play_game([random_move] * 4, seed=s, start=states[5]) for s in (1, 1, 2))
    assert one.deals == again.deals != other.deals
    with pytest.raises(CassinoError, match="under the rules of start"):
        play_game(bots, Rules(players=4), start=states[5])
    with pytest.raises(TypeError, match="start must be a GameState"):
        play_game(bots, start=cassino.player_view(end, 0))


def test_a_game_stops_after_so_many_deals_and_can_go_on():
    bots = [Easy(), Easy()]
    end, first = play_game(bots, seed=1), play_game(bots, seed=1, deals=1)
    assert (first.deals, first.deal_over, first.game_over) == (end.deals[:1], True, False)
    assert play_game(bots, start=first, deals=1).deals == end.deals[:2]
    assert play_game(bots, start=list(cassino.replay(first))[5], deals=1).deals == first.deals
    assert play_game(bots, seed=1, deals=99).deals == end.deals
    for deals, error in ((0, CassinoError), (1.0, TypeError)):
        with pytest.raises(error, match="deals"):
            play_game(bots, deals=deals)


@pytest.mark.parametrize(
    ("rules", "seatings"),
    [
        (PARTNERSHIP.replace(target=1), [(0, 1, 0, 1), (1, 0, 1, 0)]),
        (Rules(players=3, target=1), [(0, 1, 2), (2, 0, 1), (1, 2, 0)]),
    ],
)
def test_on_game_gets_each_game_and_its_seating_in_order(rules, seatings):
    bots, seen = [Easy(), random_move, Standard()][: rules.side_count], []
    with ProcessPoolExecutor(2) as pool:
        result = play_match(
            bots, rules, seeds=[8, 3], executor=pool, on_game=lambda *game: seen.append(game)
        )
    assert result == play_match(bots, rules, seeds=[8, 3])
    assert [(state.deals, seating) for state, seating in seen] == [
        (play_game([bots[bot] for bot in seating], rules, seed=seed).deals, seating)
        for seed in (8, 3)
        for seating in seatings
    ]


def test_the_seed_shuffles_the_later_deals_unless_the_start_was_given_one():
    def deals(seed, start_seed):
        start = cassino.position(["5H KH", "5S 9C"], "5D KS", seed=start_seed)
        return play_game([Easy(), Easy()], seed=seed, start=start, deals=2).deals

    assert deals(1, None) == deals(1, None) != deals(2, None)
    assert deals(1, 7) == deals(2, 7)


def test_games_without_a_seed_differ():
    assert play_game([Easy()] * 2).deals != play_game([Easy()] * 2).deals


@pytest.mark.parametrize("rules", [Rules(), Rules(players=3), PARTNERSHIP])
def test_every_bot_gets_every_side_s_cards(rules):
    def notes(hands, view, rng):
        if view.deal_number == 1 and len(view.log) < rules.players:
            hands.append(view.hand)
        return Easy()(view, rng)

    seen = [[] for _ in range(rules.side_count)]
    result = play_match([partial(notes, hands) for hands in seen], rules, seeds=[5])
    dealt = sorted(map(str, cassino.new_game(rules, seed=5).hands))
    assert [sorted(map(str, hands)) for hands in seen] == [dealt] * rules.side_count
    assert result.wins == (1,) * rules.side_count
    assert [margin.mean for margin in result.margins] == [0] * rules.side_count


def test_a_match_adds_up_its_games():
    strong, weak = Standard(), random_move
    result = play_match([strong, weak], seeds=[3, 4])
    games = [(play_game([strong, weak], seed=seed), 0) for seed in (3, 4)]
    games += [(play_game([weak, strong], seed=seed), 1) for seed in (3, 4)]
    assert (result.names, result.games) == (("Standard()", "random_move"), 4)
    assert result.deals == sum(len(game.deals) for game, _ in games)
    assert result.wins[0] == sum(game.winner == side for game, side in games)
    assert result.points[0].mean == sum(game.scores[side] for game, side in games) / result.deals
    assert str(result).splitlines()[2].startswith(f"Standard()   {result.wins[0]}")


def test_the_result_does_not_depend_on_the_workers():
    match = partial(play_match, [Standard(), random_move], seeds=range(6))
    alone = match()
    for executor in (ThreadPoolExecutor(3), ProcessPoolExecutor(1), ProcessPoolExecutor(3)):
        with executor:
            assert match(executor=executor) == alone


def test_progress_is_told_after_each_seed():
    told = []
    play_match([Easy(), Easy()], seeds=range(3), progress=lambda *counts: told.append(counts))
    assert told == [(2, 6), (4, 6), (6, 6)]


@pytest.mark.parametrize(
    ("bot", "deed"),
    [(crashes, "raised ZeroDivisionError"), (cheats, "is illegal"), (mumbles, "is not a move")],
)
def test_a_faulty_bot_is_named_with_the_seed_and_the_position(bot, deed):
    with ProcessPoolExecutor(2) as pool, pytest.raises(BotError, match=deed) as caught:
        play_match([Easy(), bot], seeds=range(7, 20), executor=pool)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.bot, error.seed, error.view.seat) == (bot.__name__, 7, 1)
    assert all(
        text in str(error) for text in (bot.__name__, "seed 7", str(error.view), "error.view")
    )
    pasted = cassino.read_position(str(error).splitlines()[-1])
    assert str(cassino.player_view(pasted, 1)) == str(error.view)


def test_a_game_that_cannot_end_is_stopped():
    with pytest.raises(CassinoError, match="Nobody scored in 200 deals"):
        play_game([trails, trails], seed=1)


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        ({"bots": [Easy()]}, CassinoError, "need 2 bots"),
        ({"bots": [Easy()] * 4, "rules": PARTNERSHIP}, CassinoError, "one for each side"),
        ({"bots": [Easy, Easy]}, TypeError, r"write Easy\(\)"),
        ({"bots": ["easy", "easy"]}, TypeError, "callable"),
        ({"bots": Easy()}, TypeError, "a list"),
        ({"rules": "royal"}, TypeError, "rules"),
        ({"seeds": 10}, TypeError, r"range\(100\)"),
        ({"seeds": []}, CassinoError, "at least one seed"),
        ({"seeds": [1, 2, 1]}, CassinoError, "Seed 1 is given 2 times"),
        ({"seeds": [10**5000] * 2}, CassinoError, "must fit in 2048 bits"),
        ({"seeds": [1.5]}, TypeError, "a seed"),
        ({"executor": 4}, TypeError, "executor"),
        ({"progress": True}, TypeError, "progress"),
        ({"on_game": []}, TypeError, "on_game"),
    ],
)
def test_bad_arguments_are_named(arguments, error, cause):
    with pytest.raises(error, match=cause):
        play_match(**{"bots": [Easy(), Easy()], **arguments})


def test_an_interval_is_student_s():
    tallies = [_SeedTotals(1, (1, 1), (points, 0)) for points in range(10)]
    estimate = _summarize(("a", "b"), tallies).points[0]
    reach = 2.262 * 3.02765 / math.sqrt(10)  # t for 9 degrees of freedom, and the deviation
    assert (estimate.low, estimate.high) == pytest.approx((4.5 - reach, 4.5 + reach), abs=0.002)


def test_a_single_seed_proves_nothing():
    result = play_match([Easy(), random_move], seeds=[1])
    assert (result.win_rates[0].low, result.win_rates[0].high) == (0, 1)
    assert (result.points[0].low, result.points[0].high) == (-math.inf, math.inf)


@pytest.mark.parametrize("twins", [0, 1], ids=["independent games", "identical games"])
def test_intervals_hold_the_true_rate_95_times_in_100(twins):
    rng, held = random.Random(0), 0

    def seed():
        first = rng.random() < 0.7
        wins = first + (first if twins else rng.random() < 0.7)
        return _SeedTotals(1, (wins, 2 - wins), (0, 0))

    for _ in range(600):
        rate = _summarize(("a", "b"), [seed() for _ in range(50)]).win_rates[0]
        held += rate.low <= 0.7 <= rate.high
    assert 0.92 < held / 600 < 0.98
