"""The OpenSpiel game, by OpenSpiel's own tests and against the core."""

import copy
import pickle
import random
import subprocess
import sys
from collections import Counter

import pytest

pytest.importorskip("pyspiel")

import attrs
import numpy as np
import pyspiel
from hypothesis import given
from hypothesis import strategies as st
from open_spiel.python import rl_environment
from open_spiel.python.algorithms import ismcts, mcts
from open_spiel.python.algorithms.evaluate_bots import evaluate_bots
from open_spiel.python.observation import INFO_STATE_OBS_TYPE, make_observation

import cassino
from cassino import DECK, Build, Card, bots, player_view, testing
from cassino.adapters import observations
from cassino.adapters.actions import IllegalActionError, encode
from cassino.adapters.openspiel import SpielBot, register
from tests.support import share_of_examples

GAMES = [
    *(f"cassino(preset={name})" for name in cassino.PRESETS),
    "cassino(players=3)",
    "cassino(preset=draw,players=3)",
    "cassino(preset=draw,players=4)",
    "cassino(preset=royal,players=4)",
    "cassino(preset=laisto,players=3)",
    "cassino(preset=partnership,add_for_partner=yes,owner_may_trail=yes,draw=yes)",
    "cassino(players=6)",
    "cassino(players=5,pack=forty,hand_size=3,table_size=1,ties=carry)",
    "cassino(preset=south_african,players=4,partnerships=yes)",
    "cassino(hand_size=1,table_size=0)",
    "cassino(values=ace_low)",
    "cassino(preset=south_african,must_capture=if_able,finish=lowest)",
    "cassino(values=choice,multiple_builds=no)",
    "cassino(face_builds=yes,bonuses=KH:2;all sevens:2;most diamonds:1)",
    "cassino(finish=at_once,target=3,draw=yes)",
]

register()


def replayed(game, history):
    state = game.new_initial_state()
    for action in history:
        state.apply_action_with_legality_check(action)
    return state


def dealt(name, top="", rng=None):
    """A deal from a deck that starts with these cards."""
    first = [DECK.index(Card.parse(text)) for text in top.split()]
    game = pyspiel.load_game(name)
    rest = [card for card in game.new_initial_state().legal_actions() if card not in first]
    if rng:
        rng.shuffle(rest)
    return replayed(game, first + rest)


def play(state, *moves):
    for text in moves:
        for action in encode(state.game_state, cassino.parse_move(text)):
            state.apply_action(action)
    return state


def walk(name, seed):
    """A deal at each step after the shuffle, between players who like to build."""
    rng = random.Random(seed)
    state = dealt(name, rng=rng)
    while not state.is_terminal():
        now = state.game_state
        move = rng.choice(cassino.legal_moves(now, kind=Build) or cassino.legal_moves(now))
        for action in encode(now, move):
            yield state.clone()
            state.apply_action(action)
    yield state


def knowledge(state, seat):
    return state.information_state_string(seat), state.information_state_tensor(seat)


def sight(state, seat):
    return state.observation_string(seat), state.observation_tensor(seat)


@pytest.mark.parametrize("name", GAMES)
def test_openspiels_own_test(name):
    pyspiel.random_sim_test(pyspiel.load_game(name), num_sims=1, serialize=True, verbose=False)


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_openspiels_own_test_at_length(name):
    pyspiel.random_sim_test(pyspiel.load_game(name), num_sims=4, serialize=True, verbose=False)


def test_importing_registers_nothing_and_pickles_need_no_registering():
    state = list(walk("cassino(preset=royal)", 1))[31]
    code = (
        "import pickle, sys, pyspiel, cassino.adapters.openspiel\n"
        "state = pickle.load(sys.stdin.buffer).clone()\n"
        "print('cassino' in pyspiel.registered_names(), state.get_game(), state.legal_actions())"
    )
    output = subprocess.check_output([sys.executable, "-c", code], input=pickle.dumps(state))
    assert output.decode().strip() == f"False {state.get_game()} {state.legal_actions()}"


def test_parameters_choose_the_rules():
    register()
    assert dealt("cassino").game_state == cassino.new_game(deck=DECK)
    assert dealt("cassino(preset=finnish,players=3)").game_state.rules == cassino.FINNISH.replace(
        players=3
    )
    assert pyspiel.load_game("cassino").get_parameters() == {"preset": "classic", "players": 0}


def parameters_of(rules):
    fields = attrs.asdict(rules)
    fields |= fields.pop("scoring")
    bonuses_alone = cassino.Rules(pack=rules.pack).replace(bonuses=rules.scoring.bonuses)
    fields["bonuses"] = ", ".join(
        w for w in cassino.write_rules(bonuses_alone).split(", ") if "+" in w
    )
    return {
        name: ("no", "yes")[value] if isinstance(value, bool) else getattr(value, "name", value)
        for name, value in fields.items()
        if value is not None
    }


@share_of_examples(0.4)
@given(testing.rules())
def test_parameters_reach_any_rules(rules):
    game = pyspiel.load_game("cassino", parameters_of(rules))
    from_a_line = pyspiel.load_game("cassino", {"preset": cassino.write_rules(rules)})
    named = [pyspiel.load_game(str(each)) for each in (game, from_a_line)]
    for twin in (game, from_a_line, *named, pickle.loads(pickle.dumps(game))):
        assert replayed(twin, range(len(rules.pack.cards))).game_state.rules == rules


def test_bonuses_are_of_the_pack_in_use_and_widen_the_bounds():
    game = pyspiel.load_game("cassino(preset=south_african,bonuses=7D:2;most diamonds:1)")
    single, most = dealt(str(game)).game_state.rules.scoring.bonuses
    assert (single, len(most.cards), most.most) == (cassino.Bonus("7D", 2), 10, True)
    plain = pyspiel.load_game("cassino(preset=south_african)")
    assert game.max_utility() == -game.min_utility() == plain.max_utility() + 3


@pytest.mark.parametrize("points", ["3", "+3"])
def test_a_bonus_is_on_top_of_a_cards_usual_points(points):
    assert dealt(f"cassino(bonuses=TD:{points})").game_state.rules.scoring.points("TD") == 5


def test_a_parameter_can_undo_a_presets_choice():
    rules = dealt("cassino(preset=simple,building=yes,faces=one,sweep=0)").game_state.rules
    assert rules == cassino.Rules(scoring=cassino.Scoring(sweep=0))
    assert str(pyspiel.load_game("cassino(draw=no)")) == "cassino(draw=no,players=0,preset=classic)"


def test_a_preset_may_come_with_changes_and_so_a_number_can_be_unset():
    unset = cassino.FINNISH.replace(sweeps_until=None)
    assert dealt("cassino(preset=finnish;sweeps_until:none)").game_state.rules == unset
    game = pyspiel.load_game("cassino", {"preset": "finnish, sweeps_until=none", "players": 3})
    assert dealt(str(game)).game_state.rules == unset.replace(players=3)
    assert (
        dealt("cassino(preset=finnish,sweeps_until=5)").game_state.rules.scoring.sweeps_until == 5
    )


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"preset": "poker"}, "classic, royal.*poker"),
        ({"draw": "maybe"}, "draw.*maybe"),
        ({"faces": "two"}, "faces.*one, all"),
        ({"bonuses": "KH:2;target:11"}, "target"),
        ({"sweep": -2}, "sweep must be at least 0"),
        ({"bonuses": "KH"}, "(?i)KH"),
        ({"preset": "royal;target:11", "target": 5}, "target.*twice"),
        ({"bonuses": "KH:2", "pack": "forty"}, "KH"),
        ({"players": 7}, "players must be from 2 to 6"),
        ({"preset": "partnership", "players": 2}, "partnerships need players=4"),
    ],
)
def test_bad_parameters_are_named(parameters, message):
    with pytest.raises(cassino.InvalidRulesError, match=message):
        pyspiel.load_game("cassino", parameters)


@pytest.mark.parametrize(
    ("parameters", "sizes"),
    [
        ("", (1574, 9374)),
        ("observation_version=1", (1656, 8704)),
        ("observation_version=2", (1574, 9374)),
        ("pack=forty,observation_version=1", (1656, 8704)),
    ],
)
def test_the_version_of_the_observation_is_a_parameter(parameters, sizes):
    game = pickle.loads(pickle.dumps(pyspiel.load_game(f"cassino({parameters})")))
    assert (game.observation_tensor_size(), game.information_state_tensor_size()) == sizes


@pytest.mark.parametrize(
    ("parameters", "excess"),
    [
        ("players=5", "5 players"),
        ("table_size=3", "a deal of 49 plays"),
        ("hand_size=3,draw=yes", "a seat that gets cards 22 times"),
    ],
)
def test_version_1_refuses_a_deal_that_it_could_not_recall(parameters, excess):
    with pytest.raises(cassino.CassinoError, match=f"no room for {excess}. Use version 2"):
        pyspiel.load_game(f"cassino({parameters},observation_version=1)")


def test_version_2_recalls_the_longest_deal():
    *_, end = walk("cassino(hand_size=1,table_size=0)", 1)
    seen = make_observation(end.get_game(), INFO_STATE_OBS_TYPE)
    seen.set_from(end, 1)
    assert seen.dict["received"].sum(axis=1).tolist() == [1] * 26
    assert seen.dict["plays"].any(axis=1).tolist() == [True] * 52
    numbers = observations.observe_float32(player_view(end.game_state, 1), version=2)
    assert seen.tensor[: len(numbers)].tolist() == end.observation_tensor(1) == numbers.tolist()


def test_forty_cards_are_stacked_without_faces():
    game = pyspiel.load_game("cassino(preset=south_african)")
    assert game.max_chance_nodes_in_history() == game.max_chance_outcomes() == 40
    assert (game.min_utility(), game.max_utility()) == (-11, 11)
    state = game.new_initial_state()
    assert state.chance_outcomes() == [(card, 1 / 40) for card in range(40)]
    with pytest.raises(IllegalActionError, match="no card that is left"):
        state.apply_action(DECK.index(Card.parse("JC")))
    assert max(replayed(game, range(39)).resample_from_infostate(0, lambda: 0.5).history()) < 40


def test_a_pile_that_can_be_stolen_from_is_seen_in_order():
    state = play(
        dealt("cassino(stealing=yes)", "9H 5H KC 2D  9S 2C 3C 8C  4C 5D QH 7S"), "9H x 4C 5D"
    )
    assert "Pile 0: 9H 4C 5D\n" in state.observation_string(1)


def test_chance_stacks_the_deck_unseen():
    game = pyspiel.load_game("cassino")
    state, other = replayed(game, range(50)), replayed(game, range(1, 51))
    assert state.chance_outcomes() == [(50, 0.5), (51, 0.5)]
    assert state.current_player() == pyspiel.PlayerId.CHANCE
    assert state.action_to_string(51) == "stack KS"
    assert state.game_state is state.spelling is None
    assert (knowledge(state, 0), sight(state, 0)) == (knowledge(other, 0), sight(other, 0))
    sample = state.resample_from_infostate(0, random.Random(1).random)
    assert len({*sample.history()}) == 50
    assert sample.history() != state.history()


@pytest.mark.parametrize(("steps", "action"), [(3, 2), (3, 52), (52, 122), (52, 123)])
def test_a_bad_action_changes_nothing(steps, action):
    state = replayed(pyspiel.load_game("cassino"), range(steps))
    before = state.serialize()
    with pytest.raises(IllegalActionError):
        state.apply_action(action)
    assert state.serialize() == before


def test_returns_are_the_lead_in_points():
    *_, last_step, end = walk("cassino(preset=partnership)", 3)
    ours, theirs = end.game_state.scores
    assert ours != theirs
    assert end.returns() == [ours - theirs, theirs - ours] * 2
    assert last_step.returns() == [0] * 4
    assert end.current_player() == pyspiel.PlayerId.TERMINAL


def test_where_points_are_bad_returns_and_their_bounds_are_negated():
    *_, end = walk("cassino(preset=laisto,players=3)", 3)
    a, b, c = end.game_state.scores
    assert end.returns() == [(b + c) / 2 - a, (a + c) / 2 - b, (a + b) / 2 - c] != [0] * 3
    games = end.get_game(), pyspiel.load_game("cassino(preset=finnish,players=3)")
    assert [(game.min_utility(), game.max_utility()) for game in games] == [(-34, 17), (-17, 34)]


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("finish", cassino.Finish, ids=lambda finish: finish.name)
def test_returns_keep_their_bounds_when_one_card_outweighs_the_rest(finish, players):
    prize = "big_cassino=2,jack_of_spades=1000,sweep=0,target=3"
    *_, end = walk(f"cassino({prize},finish={finish.name},players={players},must_capture=all)", 1)
    game = end.get_game()
    assert game.min_utility() <= min(end.returns()) < max(end.returns()) <= game.max_utility()
    assert sum(end.returns()) == pytest.approx(0)


def test_going_out_ends_the_game_with_cards_in_hand():
    state = dealt(
        "cassino(finish=at_once,target=2,draw=yes)",
        "AC 5H KC 2D  9S 2C 3C 8C  AD QD QH 7S",
    )
    assert play(state, "AC x AD").is_terminal()
    assert (state.returns(), state.legal_actions()) == ([2, -2], [])
    assert "Received: AC 2D 5H KC\n" in state.information_state_string(0)
    check_resampling(state, 1, seed=1)


def test_copies_go_on_alone():
    state = list(walk("cassino", 1))[31]
    history, text = state.history(), str(state)
    restored = pyspiel.deserialize_game_and_state(
        pyspiel.serialize_game_and_state(state.get_game(), state)
    )[1]
    for twin in (state.clone(), copy.deepcopy(state), pickle.loads(pickle.dumps(state)), restored):
        assert (twin.history(), knowledge(twin, 0)) == (history, knowledge(state, 0))
        twin.apply_action(twin.legal_actions()[0])
        assert (state.history(), str(state)) == (history, text) != (twin.history(), str(twin))


def test_version_1_keeps_its_information_state():
    state = dealt("cassino(preset=draw)", "9H 5H KC 2D  9S 2C 3C 8C  4C QD QH 7S  TD JS")
    play(state, "5H + 4C = 9", "9S x 4C 5H").apply_action(DECK.index(Card.parse("KC")))
    assert state.information_state_string(0).splitlines() == [
        "Seat 0",
        "Received: 2D 5H 9H KC, TD",
        "First table: 4C 7S QD QH",
        "5H + 4C = 9",
        "9S x 4C 5H",
        "Spelled so far: hand KC",
    ]
    seen = make_observation(state.get_game(), INFO_STATE_OBS_TYPE)
    seen.set_from(state, 0)
    assert list(seen.dict) == [*observations.LAYOUT, "first_table", "received", "plays"]
    assert (seen.dict["received"].shape, seen.dict["plays"].shape) == ((26, 52), (52, 123))
    assert seen.dict["first_table"].nonzero()[0].tolist() == [12, 27, 45, 46]
    received = [row.nonzero()[0].tolist() for row in seen.dict["received"] if row.any()]
    assert received == [[5, 18, 34, 48], [37]]
    plays = [row.nonzero()[0].tolist() for row in seen.dict["plays"] if row.any()]
    assert plays == [[18, 64, 114, 122], [35, 64, 105, 122]]

    numbers = np.float32(observations.observe(player_view(state.game_state, 0), [48])).tolist()
    assert state.observation_tensor(0) == numbers
    assert state.information_state_tensor(0) == seen.tensor.tolist()
    assert seen.tensor.tolist()[: observations.SIZE] == numbers


@pytest.mark.parametrize("name", ["cassino(players=5)", "cassino(preset=draw)", GAMES[-1]])
def test_a_seat_is_told_of_its_cards_just_as_they_come(name):
    for state in walk(name, 2):
        now = state.game_state
        for seat, hand in enumerate(now.hands):
            received = state.information_state_string(seat).splitlines()[1]
            played = [play.move.card for play in now.log if play.seat == seat]
            assert cassino.CardSet(received.removeprefix("Received: ")) == hand | played


@pytest.mark.parametrize(
    ("name", "one", "other"),
    [
        ("cassino", ("", "AC", "2C", "AD", "2D"), ("", "AD", "2C", "AC", "2D")),
        (
            "cassino(preset=draw)",
            ("AC AD AH AS 2C 2D 2H 2S 3C 3D 3H 3S KS 4C QS", "AC", "2C", "AD", "2D"),
            ("AC AD AH AS 2C 2D 2H 2S 3C 3D 3H 3S QS 4C KS", "AC", "2C", "AD", "2D"),
        ),
        (
            "cassino",
            ("AC AD AH AS 2C 2D 2H 2S KS 3D 3H 3S", "AC", "2C"),
            ("AC AD AH AS KS 2D 2H 2S 2C 3D 3H 3S", "AC", "KS"),
        ),
    ],
    ids=["the order of plays", "the order of draws", "the first table"],
)
def test_an_information_state_recalls_what_an_observation_forgets(name, one, other):
    one, other = (play(dealt(name, top), *moves) for top, *moves in (one, other))
    assert sight(one, 0) == sight(other, 0)
    for mine, theirs in zip(knowledge(one, 0), knowledge(other, 0), strict=True):
        assert mine != theirs


def test_a_seat_never_meets_one_information_state_twice():
    states = list(walk("cassino(preset=royal)", 5))[:-1]
    assert len({state.information_state_string() for state in states}) == len(states)
    assert len({tuple(state.information_state_tensor()) for state in states}) == len(states)


def test_a_move_is_hidden_from_the_others_until_it_is_whole():
    state = dealt("cassino")
    begun = state.child(state.legal_actions()[0])
    assert begun.spelling.actions == (0,)
    assert (knowledge(begun, 1), sight(begun, 1)) == (knowledge(state, 1), sight(state, 1))


def check_resampling(state, seat, seed):
    sample = state.resample_from_infostate(seat, random.Random(seed).random)
    assert knowledge(sample, seat) == knowledge(state, seat)
    assert sight(sample, seat) == sight(state, seat)
    assert sample.legal_actions(seat) == state.legal_actions(seat)
    assert sample.current_player() == state.current_player()

    # Its history is a true one: every move in it is legal, and it ends here.
    again = replayed(state.get_game(), sample.history())
    assert (again.game_state, str(again)) == (sample.game_state, str(sample))
    assert [step.player for step in again.full_history()] == [
        step.player for step in sample.full_history()
    ]
    # Nothing of the hidden truth is left in it.
    second = sample.resample_from_infostate(seat, random.Random(seed).random)
    assert second.history() == sample.history()


@share_of_examples(0.4)
@given(testing.rules(), st.integers(0, 2**32))
def test_resampling_keeps_the_information_state_and_nothing_else(rules, seed):
    name = str(pyspiel.load_game("cassino", parameters_of(rules)))
    rng, states = random.Random(seed), list(walk(name, seed))
    for state in [*rng.sample(states, 3), states[-1]]:
        check_resampling(state, rng.randrange(state.num_players()), seed)


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_resampling_at_every_step(name):
    for step, state in enumerate(walk(name, 1)):
        check_resampling(state, step % state.num_players(), step)


@pytest.mark.parametrize("name", ["cassino", "cassino(preset=draw)"])
def test_resampling_honours_a_build_that_is_gone(name):
    state = dealt(name, "9H 5H KC 2D  9S 2C 3C 8C  4C QD QH 7S")
    play(state, "5H + 4C = 9", "9S x 4C 5H", "KC")
    sampler, held = random.Random(1).random, Counter()
    for _ in range(150):
        sample = state.resample_from_infostate(1, sampler)
        assert any(card.rank is cassino.Rank.NINE for card in sample.game_state.hands[0])
        assert any(DECK[card].rank is cassino.Rank.NINE for card in sample.history()[:4])
        held.update(sample.game_state.hands[0])
    assert len(held) > 0.9 * len(player_view(state.game_state, 1).unseen)


@pytest.mark.parametrize("steps", [10, 52])
def test_resampling_needs_a_seat(steps):
    state = replayed(pyspiel.load_game("cassino"), range(steps))
    with pytest.raises(cassino.InvalidPositionError, match="seat must be from 0 to 1"):
        state.resample_from_infostate(2, pyspiel.UniformProbabilitySampler(1, 0.0, 1.0))


def test_other_kinds_of_observer_are_declined():
    game = pyspiel.load_game("cassino")
    public = pyspiel.IIGObservationType(
        perfect_recall=False, private_info=pyspiel.PrivateInfoType.NONE
    )
    assert make_observation(game, public) is None
    assert make_observation(game).tensor.size == observations.SIZE
    assert game.make_observer({}) is not None
    with pytest.raises(cassino.CassinoError, match="no parameters"):
        make_observation(game, params={"size": 1})


def test_it_runs_as_an_rl_environment():
    table, rng = rl_environment.Environment("cassino", preset="simple"), random.Random(1)
    table.seed(1)
    step = table.reset()
    while not step.last():
        seen = step.observations
        step = table.step([rng.choice(seen["legal_actions"][seen["current_player"]])])
    ours, theirs = table.get_state.game_state.scores
    assert step.rewards == [ours - theirs, theirs - ours]


@pytest.mark.parametrize("name", ["cassino", "cassino(preset=draw,players=3)"])
def test_ismcts_plays_against_our_bots(name):
    game, rng = pyspiel.load_game(name), np.random.RandomState(1)
    evaluator, sampler = mcts.RandomRolloutEvaluator(1, rng), random.Random(1).random
    searcher = ismcts.ISMCTSBot(game, evaluator, uct_c=5, max_simulations=5, random_state=rng)
    searcher.set_resampler(lambda state, seat: state.resample_from_infostate(seat, sampler))
    ours, state = SpielBot(bots.Easy(), seed=1), dealt(name, rng=random.Random(1))
    while not state.is_terminal():
        bot = ours if state.current_player() else searcher
        state.apply_action_with_legality_check(bot.step(state))
    assert len(state.game_state.log) == 48


@pytest.mark.parametrize(
    "evaluate",
    [
        lambda state, seated: evaluate_bots(state, seated, np.random.RandomState(1)),
        lambda state, seated: pyspiel.evaluate_bots(state, seated, 1),
    ],
    ids=["Python", "C++"],
)
def test_our_bots_play_their_own_moves_and_are_asked_once(evaluate):
    chosen = []

    def bot(view, rng):
        assert isinstance(view, cassino.PlayerView)
        chosen.append(bots.random_move(view, rng))
        return chosen[-1]

    state = pyspiel.load_game("cassino(preset=royal)").new_initial_state()
    returns = evaluate(state, [SpielBot(bot, seed=1), SpielBot(bot, seed=2)])
    assert [play.move for play in state.game_state.log] == chosen
    assert returns == state.returns()


def test_a_bot_finishes_a_move_that_it_did_not_begin():
    for card in range(4):
        state = dealt("cassino", "AC AD AH AS 2C 2D 2H 2S").child(card)
        bot = SpielBot(bots.Easy(), seed=1)
        while state.current_player() == 0:
            state.apply_action_with_legality_check(bot.step(state))
        assert state.game_state.log[0].move.card == DECK[card]


def test_copies_of_a_bot_play_as_it_would():
    def history(bot):
        state = dealt("cassino", rng=random.Random(1))
        pyspiel.evaluate_bots(state, [bot, bot], 1)
        return state.history()

    bot = SpielBot(bots.random_move, seed=1)
    bot.step(dealt("cassino"))
    copies = copy.deepcopy(bot), pickle.loads(pickle.dumps(bot))
    assert [*map(history, copies)] == [history(bot)] * 2


def test_a_bot_refuses_what_it_cannot_play():
    bot = SpielBot(bots.Easy())
    assert bot.step(pyspiel.load_game("cassino").new_initial_state()) == pyspiel.INVALID_ACTION
    with pytest.raises(TypeError, match="a state of Cassino"):
        bot.step(pyspiel.load_game("tic_tac_toe").new_initial_state())
    with pytest.raises(TypeError, match="callable"):
        SpielBot("easy")
    with pytest.raises(cassino.IllegalMoveError):
        SpielBot(lambda view, rng: cassino.Trail("KS")).step(dealt("cassino"))
