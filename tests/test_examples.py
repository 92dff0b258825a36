"""The examples that need only the library. The others are run by the tests of their own parts."""

import ast
import re
import runpy
from pathlib import Path

import cassino

ROOT = Path(__file__).parent.parent


def run(name):
    runpy.run_path(str(ROOT / "examples" / name), run_name="__main__")


def test_the_random_game_ends_with_a_winner(capsys):
    run("random_game.py")
    scores, winner = capsys.readouterr().out.rsplit(maxsplit=1)
    assert ast.literal_eval(scores)[int(winner)] >= 21


def test_the_terminal_plays_a_whole_game_and_explains_mistakes(monkeypatch, capsys):
    parse_move, views = cassino.parse_move, []

    def remember_view(text, view):
        views.append(view)
        return parse_move(text, view)

    def wrong_then_right(prompt):
        return str(cassino.legal_moves(views[-1])[-1]) if len(views) % 2 else "pass"

    monkeypatch.setattr(cassino, "parse_move", remember_view)
    monkeypatch.setattr("builtins.input", wrong_then_right)
    run("terminal.py")
    output = capsys.readouterr().out
    assert "Cannot read 'pass' as a move" in output
    assert re.search(r"Side \d wins", output)


def test_the_terminal_tells_a_steal(monkeypatch, capsys):
    monkeypatch.setattr("builtins.input", lambda prompt: "7s x 7c 7h")
    state = cassino.position(["7S", "2C"], "7C", cassino.SOUTH_AFRICAN, piles=["", "7H 5S"])
    runpy.run_path(str(ROOT / "examples" / "terminal.py"))["play"](state)
    assert "Seat 0: 7S x 7C 7H (sweep), stealing 7H\n" in capsys.readouterr().out


def test_the_terminal_stops_quietly(monkeypatch, capsys):
    def end_of_input(prompt):
        raise EOFError

    monkeypatch.setattr("builtins.input", end_of_input)
    run("terminal.py")
    assert "Goodbye" in capsys.readouterr().out


def test_the_spectator_sees_a_whole_deal_and_no_hand(capsys):
    run("spectator.py")
    output = capsys.readouterr().out
    hands = re.findall(r"\nSeat \d: (.*?)(?: \(dealer\))?(?=\n(?:Seat|Stock))", output)
    assert (len(hands), set("".join(hands))) == (2 * 49, set("?- "))
    assert "Deal 1 is over" in output


def test_examples_import_nothing_private():
    for path in (ROOT / "examples").rglob("*.py"):
        text = path.read_text(encoding="utf-8")
        assert not re.search(r"\bcassino(\.\w+)*\._[a-z]", text), path
