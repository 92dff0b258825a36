"""`cassino play`: the dialogue, and the files that it keeps."""

import json
import os
import re
from itertools import repeat
from pathlib import Path

import pytest

import cassino
from tests.formats.games import kept_text
from tests.support import play

# Seat 0 holds 4C 5D 9C QD, and the table is 2C 7C 8H JC.
NEW = ("play", "--seed", 3, "--bot", "easy")
SAVING = (*NEW, "--save", "game.txt")


def saved(name="game.txt"):
    return cassino.read_record(Path(name).read_text())


def files():
    return sorted(os.listdir())


def interrupt(*_):
    raise KeyboardInterrupt


def test_a_whole_game(run):
    status, out, err = run(*SAVING, typing=repeat("1"))
    state = saved()
    assert (status, err, files()) == (0, "", ["game.txt"])
    assert out.endswith(f"Seat {state.winner} won the game.\n")
    aces = re.findall(r"^Aces +(\d+) +(\d+)$", out, re.MULTILINE)
    assert aces == [tuple(str(card.aces) for card in deal.scorecards) for deal in state.deals]


def test_the_table_shows_only_the_players_own_cards(run):
    out = run(*NEW).out
    assert "Table:  2♣ 7♣ 8♥ J♣\nHand:   4♣ 5♦ 9♣ Q♦\n" in out
    assert cassino.CardSet(re.findall(r"\w+[♣♦♥♠]", out)) == cassino.CardSet("2C7C8HJC 4C5D9CQD")


@pytest.mark.parametrize("typed", ["9c x 2c 7c", " 9♣ takes 2, 7 ", "9x27"])
def test_a_move_is_taken_as_typed(run, typed):
    run(*SAVING, typing=[typed])
    assert saved().log[0].move == cassino.Capture("9C", "2C 7C")


def test_a_move_is_taken_by_its_number(run):
    out = run(*SAVING, typing=["4"]).out
    listed = re.search(r" 4\. (.*)", out)[1].removesuffix(" (trail)")
    assert saved().log[0].move == cassino.parse_move(listed)


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("kh", "You do not hold K♥."),
        ("5d + 2c = 7", "To build 7 you need a 7 left in your hand."),
        ("pass", "Cannot read 'pass' as a move."),
        ("9", "The list goes from 1 to 5."),
        ("0", "The list goes from 1 to 5."),
        ("undo", "You have no move to take back."),
        ("HELP", "hint, undo, rules, help, quit"),
        ("rules", "Winning: after a deal, have at least 21"),
    ],
)
def test_anything_else_is_answered_and_the_question_put_again(run, typed, answer):
    assert answer in run(*SAVING, typing=[typed, "qd"]).out
    assert saved().log[0].move == cassino.Trail("QD")


def test_builds_are_shown_with_their_owner(run):
    state = play(cassino.new_game(seed=3), "4C", "AC + 7C = 8")
    Path("game.txt").write_text(cassino.write_record(state))
    assert "Build:  A♣+7♣ = 8, owned by seat 1" in run("play", "--resume", "game.txt").out


def test_a_hint_is_a_legal_move(run):
    hint = re.search("Try (.*)", run(*NEW, typing=["hint"]).out)[1]
    assert cassino.parse_move(hint) in cassino.legal_moves(cassino.new_game(seed=3))


def test_a_crowded_table_gets_a_short_list(run):
    state = cassino.new_game(cassino.ROYAL, seed=3)
    while len(state.log) < 40:
        state = cassino.apply(state, cassino.legal_moves(state, kind=cassino.Trail)[0])
    Path("game.txt").write_text(cassino.write_record(state))
    out = run("play", "--resume", "game.txt").out
    listed = len(re.findall(r"^ +\d+\. ", out, re.MULTILINE))
    assert 8 <= listed <= 20
    assert f"and {len(cassino.legal_moves(state)) - listed:,} more" in out


@pytest.mark.parametrize(("players", "turns"), [(2, 1), (3, 3), (2, 24), (4, 12)])
def test_undo_goes_back_to_the_players_own_last_turn_even_in_the_last_deal(run, players, turns):
    run(*NEW, "--players", players, "--save", "a", typing=["1"] * (turns - 1))
    run(*NEW, "--players", players, "--save", "b", typing=["1"] * turns + ["undo"])
    assert Path("a").read_text() == Path("b").read_text()


def test_a_resumed_game_goes_on_as_the_unbroken_one(run):
    run(*NEW, "--save", "unbroken.txt", typing=["1"] * 30)
    run(*SAVING, typing=["1"] * 10 + ["quit"])
    last = saved().log[-1].move.card.symbol
    out = run("play", "--resume", "game.txt", typing=["1"] * 20).out
    assert "the bots are easy" in out
    assert f"Seat 1: {last}" in out.partition("Table:")[0]
    assert Path("game.txt").read_text() == Path("unbroken.txt").read_text()


def test_the_file_is_up_to_date_at_every_prompt(run):
    plays = []
    run(*SAVING, typing=[lambda: plays.append(len(saved().log)), "1"] * 3)
    assert plays == [0, 2, 4]


@pytest.mark.parametrize(("ending", "status"), [([], 0), (["quit"], 0), ([interrupt], 130)])
def test_stopping_without_save_loses_nothing(run, ending, status):
    Path("cassino-1.txt").write_text("mine")
    outcome = run(*NEW, typing=["qd", *ending])
    assert (outcome.status, outcome.err) == (status, "")
    assert outcome.out.endswith("To go on: cassino play --resume cassino-2.txt\n")
    assert (len(saved("cassino-2.txt").log), Path("cassino-1.txt").read_text()) == (2, "mine")


def test_a_game_that_was_not_begun_leaves_no_file(run):
    assert (run(*NEW, typing=["quit"]).status, files()) == (0, [])


def test_an_interrupted_write_leaves_the_old_file_whole(run, monkeypatch):
    outcome = run(*SAVING, typing=["qd", lambda: monkeypatch.setattr(os, "fsync", interrupt), "1"])
    assert (outcome.status, len(saved().log), files()) == (130, 2, ["game.txt"])


@pytest.mark.parametrize("text", ["my thesis", kept_text("every_switch.txt")], ids=["text", "game"])
def test_save_destroys_no_other_file(run, text):
    Path("game.txt").write_text(text)
    run(*NEW, "--save", "other.txt")
    for command in (SAVING, ("play", "--resume", "other.txt", "--save", "game.txt")):
        status, _, err = run(*command, typing=["1"])
        assert (status, Path("game.txt").read_text()) == (1, text)
        assert "game.txt already exists" in err


def test_a_file_that_is_changed_meanwhile_is_left_alone(run):
    run(*SAVING, typing=[lambda: Path("game.txt").write_text("theirs"), "qd"])
    assert (Path("game.txt").read_text(), len(saved("cassino-1.txt").log)) == ("theirs", 2)


def test_a_file_that_cannot_be_written_is_reported_before_play(run):
    Path("folder").mkdir()
    for name, cause in (("nowhere/game.txt", "Cannot save to"), ("folder", "already exists")):
        status, out, err = run(*NEW, "--save", name, typing=["1"])
        assert (status, out) == (1, "")
        assert cause in err


def test_save_follows_a_link_and_takes_an_empty_file(run):
    Path("real.txt").touch()
    Path("game.txt").symlink_to("real.txt")
    run(*SAVING, typing=["qd"])
    assert (Path("game.txt").is_symlink(), len(saved("real.txt").log)) == (True, 2)


@pytest.mark.parametrize("kind", ["typed", "json"])
def test_resuming_keeps_a_file_of_another_hand_unless_told(run, kind):
    state = play(cassino.new_game(seed=3), "QD", "8S")
    text = (
        cassino.write_record(state) + "# mine"
        if kind == "typed"
        else json.dumps(cassino.to_dict(state))
    )
    Path("game.txt").write_text(text)
    run("play", "--resume", "game.txt", typing=["4c"])
    assert (Path("game.txt").read_text(), len(saved("cassino-1.txt").log)) == (text, 4)
    run("play", "--resume", "game.txt", "--save", "./game.txt", typing=["4c"])
    assert len(saved().log) == 4


def test_resuming_a_finished_game_shows_the_winner(run):
    Path("game.txt").write_text(kept_text("finished.txt"))
    assert run("play", "--resume", "game.txt").out.endswith("Seat 1 won the game.\n")


@pytest.mark.parametrize("option", [("--seed", 0), ("--royal",), ("--players", 2)])
def test_a_resumed_game_takes_no_other_rules(run, option):
    run(*SAVING)
    assert run("play", "--resume", "game.txt", *option) == (
        1,
        "",
        "cassino: A resumed game keeps its own rules and seed.\n",
    )


def test_the_options_set_the_rules(run):
    run(*SAVING, "--rules", "SPADE", "--royal", "--draw", "--no-sweeps", "--players", 3)
    scoring = cassino.SPADE.scoring.replace(sweep=0)
    assert saved().rules == cassino.ROYAL.replace(players=3, draw=True, target=61, scoring=scoring)
