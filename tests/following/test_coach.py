"""The example coach, typed to as somebody at a table would."""

import re
import sys

import pytest

import cassino
from cassino import CLASSIC, DRAW, CardSet
from cassino.bots import Easy, play_game, random_move
from examples import coach

JOINING = ["9h 5h", "4c 9[5d+4h]@1", "0", "2", "16", "", "", "", ""]


def entries(turns, slips=lambda turn: ()):
    """What seat 0 types as these turns are played, but for the first deal's opening."""
    for turn in turns:
        before, play, after = turn
        if before.deal_number > 1 and not before.log:
            yield from ("", *(str(cards) for cards in (before.hands[0], before.loose) if cards))
        yield from slips(turn)
        yield str(play.move).lower()
        if new := after.hands[0] - before.hands[0]:
            yield str(new)


def opening(state):
    return [str(state.hands[0]), str(state.loose), "", ""]


def follow(rules, lines, typing):
    left = typing(lines)
    zeros = " ".join("0" * rules.side_count)
    view = coach.coach(coach.start(rules, rules.players - 1, zeros), Easy())
    assert not list(left)
    return view


def run(typing, monkeypatch, capsys, lines, *arguments):
    typing(lines)
    monkeypatch.setattr(sys, "argv", ["coach.py", *arguments])
    monkeypatch.setattr(coach, "Master", Easy)
    coach.main()
    return capsys.readouterr().out


@pytest.mark.parametrize("rules", [CLASSIC, DRAW, cassino.PARTNERSHIP])
def test_it_follows_a_whole_game_and_advises_on_each_turn(rules, typing, capsys):
    end = play_game([Easy()] * rules.players, rules.replace(target=13), seed=2)
    turns = list(cassino.turns(end))
    view = follow(end.rules, [*opening(turns[0].before), *entries(turns), ""], typing)
    assert view == cassino.player_view(end, 0)
    assert view.deal_number > 1
    screens = capsys.readouterr().out.split("\nDeal ")
    advised = [screen for screen in screens if "\nTry " in screen]
    assert len(advised) == sum(turn.play.seat == 0 for turn in turns)


@pytest.mark.parametrize(
    "text", ["south african", "classic, players=5, table_size=0, ties=carry, target=6"]
)
def test_it_follows_any_table_s_game_and_tells_of_steals(text, typing, monkeypatch, capsys):
    rules = cassino.parse_rules(text)
    end = play_game([random_move] * rules.players, rules, seed=2)
    turns = list(cassino.turns(end))
    form = [str(turns[0].before.hands[0]), *[""] * (3 if "carry" in text else 2)]
    output = run(typing, monkeypatch, capsys, [*form, *entries(turns), ""], "--rules", text)
    assert f"\n{cassino.player_view(end, 0)}\n" in output
    steals = [f"Seat {t.play.seat} stole {t.play.stolen}." for t in turns if t.play.stolen]
    assert re.findall(r"Seat . stole .*", output) == steals
    assert bool(steals) == rules.stealing


def test_it_joins_with_piles_in_order_and_points_carried(typing):
    typing([*JOINING[:5], "2s as / 7c td", "0", "", "", "3 0"])
    view = coach.join(cassino.parse_rules("classic, stealing=true, ties=carry"))()
    assert [" ".join(map(str, pile)) for pile in view.ordered_piles] == ["2S AS", "7C TD"]
    assert view.carried == (3, 0)


def test_no_slip_changes_the_game(typing, capsys):
    def slips(turn):
        yield from ("", "pass", "9h x", "7z")
        if turn.before.loose:
            yield str(min(turn.before.loose))
        yield from (str(turn.play.move), "UNDO ")  # also where new cards are asked for

    end = play_game([random_move] * 2, CLASSIC.replace(target=1), seed=1)
    turns = list(cassino.turns(end))
    hand, table, *_ = opening(turns[0].before)
    form = [hand[:-3], table, "", "", hand, "", "north", "", "", "", "1", ""]
    view = follow(end.rules, [*form, *entries(turns, slips), ""], typing)
    assert view == cassino.player_view(end, 0)
    output = capsys.readouterr().out
    for message in ("4 cards in hand, not 3", "give a number, not 'north'", "Cannot read 'pass'"):
        assert message in output


def test_wrong_new_cards_are_asked_for_again(typing, capsys):
    state = cassino.position(["9H", "2C"], "KD", stock=8, rest_unseen=True)
    view = cassino.advance(cassino.player_view(state, 0), "9H")
    typing(["", "3c 4c", "3c 4c 5c kd", "3c 4c 5c zz", "3c 4c 5c 6c"])
    after = coach.after_play(view, "2c")
    assert (after.hand, after.loose) == (CardSet("3C 4C 5C 6C"), CardSet("2C 9H KD"))
    output = capsys.readouterr().out
    assert all(cause in output for cause in ("gets 4 new cards", "receive KD", "is not a card"))


@pytest.mark.parametrize("remembered", [True, False])
def test_it_joins_in_mid_deal_and_goes_on_to_the_end(remembered, typing):
    end = play_game([Easy()] * 2, CLASSIC.replace(target=13), seed=2)
    turns = list(cassino.turns(end))
    now, second = turns[21].before, turns[48].before
    table = " ".join(map(str, (*now.loose, *now.builds)))
    form = [now.hands[0], table, now.to_move, len(now.hands[1]), len(now.stock), "", "", "", ""]
    rest = list(entries(turns[48:]))
    if remembered:
        form[5:8] = "{} / {}".format(*now.piles), now.last_capturer, "{} {}".format(*now.sweeps)
    else:  # it cannot score the deal, so it asks
        rest[:3] = "", "yes", *opening(second)[:3], "{}, {}".format(*second.scores)
    left = typing([*map(str, form), *entries(turns[21:48]), *rest, ""])
    view = coach.coach(coach.join(end.rules), Easy())
    assert (view.scores, view.winner, view.piles) == (end.scores, end.winner, end.piles)
    assert not list(left)


def test_on_joining_any_unnamed_card_may_be_played(typing, monkeypatch, capsys):
    lines = [
        *JOINING,
        "5h",
        *(line for card in ["KC", "KD", "KH", "KS"] for line in (card, "undo")),
    ]
    lines[1] = "4c"
    output = run(typing, monkeypatch, capsys, lines, "--join")
    assert all(f"Table: 4C 5H K{suit}" in output for suit in "CDHS")
    assert output.endswith("Goodbye.\n")


def test_undo_at_the_start_goes_back_to_the_answers(typing, monkeypatch, capsys):
    output = run(typing, monkeypatch, capsys, [*JOINING, "undo", "9h 6h", *[""] * 8], "--join")
    assert "Your hand [9h 5h]" in output
    assert "Seat 0: 6H 9H" in output
    assert output.count("Seat 1 holds one of 9C 9D 9S.") == 2


@pytest.mark.parametrize(
    ("place", "answer", "cause"),
    [
        (1, "4c 9h", "9H is named twice"),
        (2, "7", "to_move"),
        (3, "9" * 5000, "give a number"),
        (4, "15", "whole rounds of 8"),
        (5, "as / td", "The seat that captured last: give a number"),
        (8, "3", "give 2 numbers"),
    ],
    ids=range(6),
)
def test_a_wrong_answer_on_joining_keeps_the_others(place, answer, cause, typing, capsys):
    typing(JOINING)
    expected = coach.join(CLASSIC)()
    wrong, again = [*JOINING], [""] * len(JOINING)
    wrong[place], again[place] = answer, JOINING[place] or {5: "-", 8: "0 0"}[place]
    typing(wrong + again)
    assert coach.join(CLASSIC)() == expected
    assert cause in capsys.readouterr().out
