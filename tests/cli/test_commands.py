"""`demo`, `moves`, `replay` and `review`; and how the command behaves as a process."""

import errno
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import cassino
from tests.formats.games import VERSION_1, kept_text
from tests.support import all_but, play

from .test_play import told

COMMAND = [sys.executable, "-m", "cassino"]
REPLAY = ["replay", str(VERSION_1 / "finished.txt")]


def test_version_and_help(run):
    assert run("--version") == (0, f"cassino {cassino.__version__}\n", "")
    assert "{play,demo,moves,replay,review}" in run().out


def test_a_demo_is_a_whole_game_that_its_seed_fixes(run):
    demo = ("demo", "--rules", "partnership", "--bot", "easy", "--seed")
    out = run(*demo, 1).out
    assert re.search(r"Seats \d\+\d won the game.\n$", out)
    assert len(re.findall(r"\n  Seat \d ", out)) == 48 * out.count("Game score")
    assert run(*demo, 1).out == out != run(*demo, 2).out


def test_moves(run):
    *moves, count = run("moves", "--hand", "9H 5H", "--table", "4C 9D").out.splitlines()
    assert sorted(moves) == ["5H", "5H + 4C 9D = 9", "5H + 4C = 9", "9H", "9H x 9D"]
    assert count == "5 legal moves"
    assert run("moves", "--hand", "kh").out == "KH\n1 legal move\n"
    assert "9H x 4H 5D\n" in run("moves", "--hand", "9H", "--table", "9[5D+4H]@1").out
    assert "KH x 4C 9D\n" in run("moves", "--hand", "KH", "--table", "4C 9D", "--royal").out


def test_moves_of_a_position(run):
    line = "Rules: royal; Table: 4C 9D; Hands: ? / KH; Sizes: 1 / 1; To move: seat 1"
    assert run("moves", "--position", line) == (0, "KH\nKH x 4C 9D\n2 legal moves\n", "")


def test_a_title_in_braces_is_no_json(run):
    Path("game.txt").write_text("{Club night}\n" + kept_text("finished.txt"))
    assert run("replay", "game.txt") == run(*REPLAY)


def test_moves_may_steal_from_the_piles(run):
    ask = "moves", "--rules", "south_african", "--hand", "2S 7S", "--table", "7H"
    steal = "2S + 5H 7C 7H = 7\n"
    assert steal in run(*ask, "--piles", "- / 7c 5h ad").out
    assert steal not in run(*ask, "--piles", "- / ad 7c 5h").out
    assert steal in run(*ask, "--piles", "td / 7c 5h ad").out
    assert "piles" in run(*ask, "--piles", "7C 5H").err


def test_a_long_list_of_moves_is_cut_and_says_so(run):
    lines = run("moves", "--hand", "TD", "--table", all_but("TD")).out.splitlines()
    count = len(cassino.legal_moves(cassino.position(["TD", ""], all_but("TD"))))
    assert lines[200:] == ["... (--all lists the rest)", f"{count:,} legal moves"]
    table = "AC AD AH 2C 2D 3C 3D 4C 4D 5C 5D 6C 7C"
    *moves, last = run("moves", "--hand", "TD", "--table", table, "--all").out.splitlines()
    assert len(moves) > 200
    assert last == f"{len(set(moves)):,} legal moves"


def test_replay_shows_each_play_and_the_scorecard(run):
    out = run(*REPLAY).out
    deals = cassino.read_record(kept_text("finished.txt")).deals
    assert re.findall(r"\n  (Seat .*)", out) == [told(play) for deal in deals for play in deal.log]
    assert re.search(r"Big Cassino +0 +2\n", out)
    assert run("replay", VERSION_1 / "finished.json").out == out
    assert run("replay", VERSION_1 / "real_cards.txt").out.endswith("The game is not finished.\n")


def test_replay_shows_each_game_with_its_words_and_no_made_up_hand(run):
    state = play(cassino.position(["9H 5H", "9S 2C"], "4C", rest_unseen=True), "5H")
    comments = {(1, 0): "Build!", (1, 1): "Why?"}
    first = cassino.write_record(state, tags={"Event": "4H \x1b[2J"}, comments=comments)
    Path("games.txt").write_text(first + cassino.write_record(cassino.player_view(state, 1)))
    first, second, _ = run("replay", "games.txt").out.split("The game is not finished.")
    assert first.startswith("Event: 4H \\x1b[2J\n")
    assert f"Hands:  5♥ 9♥ / 2♣ 9♠\n    Build!\n  {told(state.last_play)}\n    Why?\n" in first
    assert f"Hands:  5♥ ? / 2♣ 9♠\n  {told(state.last_play)}\n" in second


def test_replay_of_typed_notes_shows_no_made_up_card(run):
    hands = re.findall("Hands: +(.*)", run("replay", VERSION_1 / "real_cards.txt").out)
    assert ["?" in line for line in hands] == [False] * 6 + [True]
    assert hands[-1] == "2♣ 4♦ 7♠ 8♥ / 7♦ 8♣ ? ?"


def blundered(**tags):
    state = play(cassino.position(["KH 5H", "5S 9C"], "KS 5D AC"), "KH x KS")
    return cassino.write_record(state, tags=tags)


def test_review_gives_the_costly_plays_of_each_game_and_goes_on_after_a_damaged_one(run):
    text = blundered(Players="Ann / Bo") + blundered().replace("KH x KS", "KH x 5D") + blundered()
    Path("games.txt").write_text(text)
    status, out, err = run("review", "games.txt")
    assert (status, Path("games.txt").read_text()) == (1, text)
    assert re.fullmatch("cassino: games.txt: game 2: .*\n", err)
    found = "1 play, 1 costly\n.*K♥ x K♠ loses 9 against 5♥ x 5♦\n"
    assert re.fullmatch(f"Players: Ann / Bo\nGame 1: {found}\nGame 3: {found}", out)


def test_review_shows_its_progress_on_a_terminal_and_wipes_it(run, monkeypatch):
    state = play(cassino.position(["KH 5H", "5S 9C"], "KS 5D AC"), "KH x KS", "9C")
    Path("game.txt").write_text(cassino.write_record(state))
    plain = run("review", "game.txt")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    status, out, err = run("review", "game.txt")
    assert (status, out, "") == plain
    *_, first, second, last = filter(None, err.split("\r"))
    assert (first.strip(), last) == ("Judged 1 of 2 plays", " " * len(second))


def test_review_names_a_game_that_the_bots_cannot_judge(run):
    huge = cassino.write_record(cassino.new_game(cassino.Rules(target=10**101)))
    Path("games.txt").write_text(huge + blundered())
    status, out, err = run("review", "games.txt")
    assert (status, "Game 2: 1 play" in out, "games.txt: game 1: " in err) == (1, True, True)


@pytest.mark.parametrize("name", ["finished.txt", "finished.json"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_files_are_read_in_the_encodings_that_editors_use(run, name, encoding):
    text = kept_text(name).replace("Seed: 7", "Seed:\xa07 # chez Zoë")
    Path(name).write_text(text, encoding=encoding, newline="\r\n")
    assert run("replay", name) == run(*REPLAY)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "Line 1: The record is empty."),
        (b"\x89PNG\r\n\x1a\n\x00\x81", "Save the file as UTF-8."),
        (f"Пятница\n{kept_text('finished.txt')}".encode("cp1251"), "Save the file as UTF-8."),
        (kept_text("finished.txt")[:400].encode(), "Was it cut short?"),
        (kept_text("real_cards.txt").encode("cp1252", "replace"), "Line 5: '4?' in"),
        (kept_text("finished.json")[:400].encode(), "line "),
        (f"```json\n{kept_text('finished.json')}```".encode(), "not valid JSON. Expecting value"),
        (b'{"a":' * 100_000, "while decoding a JSON object"),
        (kept_text("view.json").encode(), "type: Expected one of state, but found 'view'."),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_with_the_cause(run, data, cause):
    Path("bad").write_bytes(data)
    for command in (["replay"], ["review"], ["play", "--resume"]):
        status, out, err = run(*command, "bad")
        assert (status, out, Path("bad").read_bytes()) == (1, "", data)
        assert err.startswith("cassino: bad: ")
        assert cause in err


@pytest.mark.parametrize(("start", "limit"), [(b'{"a"', "32,000,000"), (b"Title", "3,000,000")])
def test_a_huge_game_is_refused(run, start, limit):
    with open("huge", "wb") as file:
        file.write(start)
        file.truncate(32_000_001)
    assert f"at most {limit}" in run("replay", "huge").err


def test_replay_names_each_damaged_game_and_goes_on(run):
    good = cassino.write_record(play(cassino.new_game(seed=3), "QD"))
    damaged, titled = good.replace("0: QD", "0: QS"), good.replace("Rules: classic", "Royal night")
    Path("games.txt").write_text(damaged + good + damaged + titled)
    status, out, err = run("replay", "games.txt")
    assert (status, out.count("\n  Seat 0 ")) == (1, 1)
    first, second, third = err.splitlines()
    assert re.match(r"cassino: games.txt: game 1: Line \d+: .*QS", first)
    assert re.match(r"cassino: games.txt: game 3: Line \d+: .*QS", second)
    assert re.match(r"cassino: games.txt: game 4: Line \d+: .*Rules", third)


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["replay", "missing.txt"], 1, "Cannot read missing.txt: No such file"),
        (["moves", "--position", "Table: 4X; Hands: 9H / 2C"], 1, "In 'Table: 4X': "),
        (["moves", "--position", "Hands: ? / 2C; Sizes: 1 / 1"], 1, "name all of its cards"),
        (["moves", "--position", "Hands: 9H / 2C", "--royal"], 1, "give the rules and all"),
        (["moves", "--position", "Hands: 9H / 2C", "--hand", "9H"], 2, "not allowed with"),
        (["play", "--position", "Hands: ? / 2C; Sizes: 1 / 1"], 1, "name all of its cards"),
        (["play", "--position", "Hands: 9H / 2C", "--royal"], 1, "give the rules and all"),
        (["play", "--position", "Hands: 9H / 2C", "--resume", "game.txt"], 2, "not allowed with"),
        (["moves", "--hand", "9X"], 1, "'9X'"),
        (["moves", "--hand", "9H", "--table", "9H"], 1, "9H"),
        (["demo", "--rules", "partnership", "--players", "3"], 1, "partnerships need players=4"),
        (["moves", "--hand", "9H 5H", "--table", all_but("9H 5H")], 1, "cards are to be drawn"),
        (["demo", "--rules", "scopa"], 2, "invalid choice"),
        (["demo", "--rules", "royal, jokers=2"], 2, "invalid choice: 'royal, jokers=2'"),
        (["demo", "--rules", "royal\nSeed: 2"], 2, "'seed'"),
        (["demo", "--rules", "finish=lowest"], 2, "must_capture"),
    ],
)
def test_errors_go_to_stderr(run, arguments, status, cause):
    outcome = run(*arguments)
    assert (outcome.status, outcome.out) == (status, "")
    assert cause in outcome.err


@pytest.mark.parametrize(
    ("terminal", "no_color", "coloured"), [(True, "", True), (True, "1", False), (False, "", False)]
)
def test_colour_is_only_for_a_terminal(run, monkeypatch, terminal, no_color, coloured):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: terminal)
    monkeypatch.setenv("NO_COLOR", no_color)
    monkeypatch.setenv("TERM", "xterm")
    assert ("\x1b[31mA♦" in run(*REPLAY).out) == coloured


@pytest.mark.parametrize(("session", "coloured"), [("", False), ("1", True)])
def test_no_colour_in_the_old_windows_console(run, monkeypatch, session, coloured):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setattr("cassino.cli._screen.sys.platform", "win32")
    monkeypatch.setattr(os, "environ", {"WT_SESSION": session})
    assert ("\x1b" in run(*REPLAY).out) == coloured


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a shell and /dev/full")
@pytest.mark.parametrize(
    ("rest", "status", "err"),
    [
        ("play <&- >&-", 0, b""),
        ("replay missing 2>&-", 1, b""),
        ("moves --hand 9H >/dev/full", 1, b"cassino: [Errno 28] No space left on device\n"),
    ],
)
def test_a_closed_stream_gives_no_traceback(tmp_path, rest, status, err):
    command = f"{shlex.join(COMMAND)} {rest}"
    done = subprocess.run(command, shell=True, cwd=tmp_path, capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (status, b"", err)


def test_plain_letters_where_suits_cannot_be_encoded(tmp_path):
    done = subprocess.run(
        [*COMMAND, "play", "--seed", "3"],
        input="9♠ é\n".encode() + b"\xff\n",
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
        cwd=tmp_path,
        capture_output=True,
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"Table:  2C 7C 8H JC" in done.stdout
    assert done.stdout.count(b"> ") == 3
    assert b"?" not in done.stdout


@pytest.mark.skipif(os.name != "posix", reason="Windows reports a closed pipe in another way")
@pytest.mark.parametrize("arguments", [REPLAY, ["moves", "--hand", "9H"]])
def test_a_closed_pipe_is_quiet(arguments):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*COMMAND, *arguments], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.parametrize(("platform", "status"), [("win32", 141), ("linux", 1)])
def test_on_windows_a_closed_pipe_is_an_invalid_argument(run, monkeypatch, platform, status):
    def closed(*_, **__):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr("sys.platform", platform)
    with monkeypatch.context() as patch:
        patch.setattr("cassino.cli._screen.print", closed, raising=False)
        outcome = run(*REPLAY)
    assert (outcome.status, bool(outcome.err)) == (status, status == 1)
    monkeypatch.setattr(Path, "open", closed)  # as for a name that Windows does not allow
    assert run("replay", "what?").status == 1
