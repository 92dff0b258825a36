"""`cassino play`: the dialogue."""

import os
import re
from itertools import count, repeat
from pathlib import Path

import pytest

import cassino
from tests.support import all_but, play

# Seat 0 holds 4C 5D 9C QD, and the table is 2C 7C 8H JC.
NEW = ("play", "--seed", 3, "--bot", "easy")
SAVING = (*NEW, "--save", "game.txt")


def saved(name="game.txt"):
    return cassino.read_record(Path(name).read_text())


def files():
    return sorted(os.listdir())


def with_symbols(text):
    return re.sub(r"\b[2-9ATJQK][CDHS]\b", lambda card: cassino.Card.parse(card[0]).symbol, text)


def told(play):
    return with_symbols(play.describe())


def refusal(typed):
    with pytest.raises(cassino.CassinoError) as caught:
        cassino.apply(cassino.new_game(seed=3), typed)
    return with_symbols(str(caught.value))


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


@pytest.mark.parametrize("typed", ["9c x 2c 7c", " 9♣ takes 2, 7 ", "9x2 7"])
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
        *((typed, refusal(typed)) for typed in ("kh", "5d + 2c = 7", "pass")),
        ("9", "The list goes from 1 to 5."),
        ("0", "The list goes from 1 to 5."),
        ("undo", "You have no move to take back."),
        ("HELP", "hint, undo, rules, position,"),
        ("position", "Table: 2C 7C 8H JC; Hands: 4C 5D 9C QD / ?; Sizes: 4 / 4; Stock: 40\n"),
        ("rules", cassino.CLASSIC.describe().splitlines()[-1][:40]),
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


def test_the_options_set_the_rules(run):
    run(*SAVING, "--rules", "SPADE", "--royal", "--draw", "--no-sweeps", "--players", 3)
    scoring = cassino.SPADE.scoring.replace(sweep=0)
    assert saved().rules == cassino.ROYAL.replace(players=3, draw=True, target=61, scoring=scoring)


def test_rules_are_given_as_in_a_record(run):
    run(*SAVING, "--rules", "Royal, must_capture=equal target=11")
    assert saved().rules == cassino.ROYAL.replace(must_capture=cassino.MustCapture.EQUAL, target=11)


@pytest.mark.parametrize(
    ("rules", "goal"),
    [
        ("norwegian", "to 2"),
        ("danish", "to 2"),
        ("laisto", "lowest wins at 2"),
        ("dominican", "to 2, with an exact finish"),
        ("finish=in_order", "first to 2, counting in order"),
        ("finish=at_once", "first to 2, even in mid-deal"),
    ],
)
def test_each_finish_is_played_and_named(run, rules, goal):
    status, out, _ = run(*SAVING, "--rules", f"{rules}, target=2", typing=repeat("1"))
    how = "" if goal == "to 2" else f" ({goal})"
    assert (status, f"Score 0 / 0, {goal}.\n" in out) == (0, True)
    assert out.endswith(f"Seat {saved().winner} won the game{how}.\n")


def test_the_south_african_game_is_played_saved_resumed_and_replayed(run):
    out = run(*SAVING, "--rules", "South African", typing=["1"] * 8).out
    assert "most points wins.\nPile:   yours, empty\nPile:   seat 1, empty\nTable:  -\n" in out
    assert "   9. " in out.partition(">")[0].splitlines()[-1]
    greedy = (
        max(cassino.legal_moves(saved())[:200], key=lambda m: len(m.targets)) for _ in count()
    )
    out = run("play", "--resume", "game.txt", typing=map(str, greedy)).out
    state = saved()
    assert (state.rules, f"Seat {state.winner} won" in out) == (cassino.SOUTH_AFRICAN, True)
    steals = [play for deal in state.deals for play in deal.log if play.stolen]
    assert told(steals[0]) in run("replay", "game.txt").out


def test_piles_are_shown_from_the_top_and_a_steal_is_told(run):
    pile = "7C 5H AC AD AH AS 2C 2D 2H 3C 3D"
    rules = cassino.SOUTH_AFRICAN
    state = cassino.position(["7S", "9C"], "7H", rules, piles=["TD", pile], last_capturer=1)
    Path("game.txt").write_text(cassino.write_record(state))
    before, whole, after = run("play", "--resume", "game.txt", typing=["piles", "7x7 7"]).out.split(
        ">"
    )[:3]
    assert "seat 1, from the top: 7♣ 5♥ A♣ A♦ A♥ A♠ 2♣ 2♦ 2♥ 3♣ and 1 more\n" in before
    assert ". 7♠ x 7♣ 7♥ (steals 7♣)\n" in before
    assert "2♥ 3♣ 3♦\n" in whole
    assert told(play(state, "7S x 7C 7H").last_play) in after


def test_a_table_with_too_many_steals_to_count_can_be_played(run):
    rules = cassino.ROYAL.replace(stealing=True)
    pile = "AC 2C 3C 4C 5C 6C 7C 8C 9C"
    state = cassino.position(["KS", "KH"], all_but(f"KS KH {pile}"), rules, piles=["", pile])
    Path("game.txt").write_text(cassino.write_record(state))
    out = run("play", "--resume", "game.txt", typing=["ks x kd"]).out
    assert "and many more, which you can type" in out
    assert saved().deals[0].log[0].move == cassino.Capture("KS", "KD")


def test_six_play_with_a_short_last_round(run):
    out = run(*SAVING, "--players", 6, "--rules", "hand_size=5, target=1", typing=repeat("1")).out
    assert (saved().rules.players, saved().game_over) == (6, True)
    assert re.search("Seat 4 +Seat 5\n", out)


def test_a_carried_tie_is_explained_and_then_shown(run):
    rules = cassino.parse_rules("ties=carry")
    state = cassino.position(["9H", ""], "9S", rules, piles=["", "2S 3C"], seed=1)
    Path("game.txt").write_text(cassino.write_record(state))
    out = run("play", "--resume", "game.txt", "--bot", "easy", typing=["9 x 9"]).out
    assert f"\nCards: {cassino.explain_score(saved())[0]['cards']}"[:60] in out
    assert "Carried over: 3 for most cards, 1 for most spades\n" in out


def test_secured_points_are_shown(run):
    state = cassino.position(["TD 2C", "3C 4C"], "TH KS", scores=[5, 3])
    Path("game.txt").write_text(cassino.write_record(state))
    before, _, after = run("play", "--resume", "game.txt", typing=["td x th"]).out.partition(">")
    assert "secured" not in before
    assert "Score 5 / 3, to 21.\nWith the points secured in this deal: 7 / 3\n" in after


def test_bonuses_are_given_in_the_rules_and_shown_on_the_scorecard(run):
    out = run(*SAVING, "--rules", "target=1, KH=2, most diamonds=1", typing=repeat("1")).out
    points = [card.bonuses for card in saved().deals[0].scorecards]
    assert re.search(r"\nBonuses +{} +{}\n".format(*points), out)
    assert (sum(points) >= 2, "Bonuses of seat" in out) == (True, True)


@pytest.mark.parametrize(
    ("line", "typed", "shown"),
    [
        ("Rules: values=choice; Table: AC 2H; Hands: TD / 3C", "td x a 2", "Deal 1  "),
        (
            "Rules: values=choice; Table: AC; Hands: 2H TD / 3C 4C",
            "2 + a = 16",
            "A♣+2♥ = 16, owned",
        ),
        ("Rules: values=ace_low; Table: QH; Hands: AS KD / 3C 4C", "a + q = 13", "A♠+Q♥ = 13"),
        ("Rules: face builds=yes; Table: QH; Hands: QS QD / 3C 4C", "qs + qh = q", "Q♥ | Q♠ = 12"),
    ],
)
def test_other_values_of_cards_and_builds_of_faces(run, line, typed, shown):
    Path("game.txt").write_text(cassino.write_record(cassino.read_position(line)))
    assert shown in run("play", "--resume", "game.txt", typing=[typed]).out


PUZZLE = "Table: KS 5D AC; Hands: 5S 9C / KH 5H; To move: seat 1; Dealer: seat 0"


def test_a_position_is_played_from_the_seat_to_move_which_a_save_keeps(run):
    out = run("play", "--position", PUZZLE, "--save", "game.txt", typing=["5 x 5"]).out
    assert out.startswith("You are seat 1,")
    assert "Hand:   5♥ K♥\n" in out
    assert [play.seat for play in saved().log] == [1, 0]
    # As if it had been stopped while a bot was thinking.
    (record,) = cassino.read_records(Path("game.txt").read_text())
    state = play(cassino.read_position(PUZZLE), "5H x 5D")
    Path("game.txt").write_text(cassino.write_record(state, tags=record.tags))
    assert "Hand:   K♥\n" in run("play", "--resume", "game.txt").out


def test_a_seed_fixes_the_open_cards_of_a_position(run):
    def start(name, *options):
        line = "Table: 4C; Hands: 9H / ?; Sizes: 1 / 1; Stock: 8"
        run("play", "--position", line, "--save", name, *options)
        return saved(name)

    assert start("a", "--seed", 1) == start("b", "--seed", 1) != start("c") != start("d")


@pytest.mark.parametrize(
    ("state", "seat"),
    [(cassino.read_position(PUZZLE), 1), (play(cassino.new_game(seed=3), "QD"), 0)],
    ids=["composed", "dealt"],
)
def test_the_player_takes_the_seat_to_move_of_a_composed_record(run, state, seat):
    Path("game.txt").write_text(cassino.write_record(state))
    assert run("play", "--resume", "game.txt").out.startswith(f"You are seat {seat},")


def test_a_puzzle_may_have_as_many_cards_as_a_new_deal(run):
    line = "Table: 4C 9D KS 2H; Hands: 5H 9H 3C TD / KD 2C 3D 6S; Stock: 40; To move: seat 1"
    lines = ["Cassino record 5", "Rules: classic", "Deal 1 composed", *line.split("; "), "End"]
    Path("game.txt").write_text("\n".join(lines))
    for option in ("--resume=game.txt", f"--position={line}"):
        assert run("play", option).out.startswith("You are seat 1,")


def test_the_seat_is_a_tag(run):
    for seat, said in (("1", "You are seat 1"), ("2", "must be from 0 to 1, not '2'")):
        text = cassino.write_record(cassino.new_game(seed=3), tags={"Your seat": seat})
        Path("game.txt").write_text(text)
        assert said in "".join(run("play", "--resume", "game.txt")[1:])


def test_players_are_called_by_their_names_which_stay_text(run):
    state = cassino.position(["9H 5H", "2C 3C"], "4C KD", scores=[20, 0])
    tags = {"Players": "AS {0} 4♥ / Bo\x1b[2J"}
    Path("game.txt").write_text(cassino.write_record(state, tags=tags), encoding="utf-8")
    ann, bo = "AS {0} 4♥", "Bo\\x1b[2J"
    out = run("play", "--resume", "game.txt", typing=["5 + 4 = 9", "9 x 9"]).out
    assert out.startswith(f"You are seat 0 ({ann}),")
    assert f"= 9, owned by {ann}\n" in out
    for shown in (out, run("replay", "game.txt").out):
        assert (shown.count(f"\n  {bo}"), "\x1b" in shown, "Seat" in shown) == (2, False, False)
        assert re.search(f"Deal 1 +{re.escape(ann)} +{re.escape(bo)}\n", shown)
        assert shown.endswith(f"{ann} won the game.\n")


def test_with_stealing_a_card_that_must_capture_is_not_offered_as_a_trail(run):
    rules = "south_african, must_capture=if_able"
    line = f"Rules: {rules}; Table: 7H; Hands: 7S / 9C; Piles: TD / 7C; Last capture: seat 1"
    listed = re.findall(r" +\d\. (7.*)", run("play", "--position", line).out.partition(">")[0])
    assert sorted(listed) == ["7♠ x 7♣ 7♥ (steals 7♣)", "7♠ x 7♥"]
