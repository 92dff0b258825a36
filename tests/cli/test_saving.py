"""`cassino play`: the files that it keeps."""

import errno
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

import cassino
from tests.formats.games import kept_text
from tests.support import play

from .test_play import NEW, SAVING, files, saved, told

posix = pytest.mark.skipif(os.name != "posix", reason="needs signals, modes and links")
BEGUN = play(cassino.new_game(seed=3), "QD", "8S")


def interrupt(*_):
    raise KeyboardInterrupt


def disk_full(*_):
    raise OSError(errno.ENOSPC, "No space left on device")


def test_a_resumed_game_goes_on_as_the_unbroken_one(run):
    run(*NEW, "--save", "unbroken.txt", typing=["1"] * 30)
    run(*SAVING, typing=["1"] * 10 + ["quit"])
    last = told(saved().log[-1])
    out = run("play", "--resume", "game.txt", typing=["1"] * 20).out
    assert "the bots are easy" in out
    assert last in out.partition("Table:")[0]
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
    Path("game.txt.1.bak").write_text("an older one")
    out = run("play", "--resume", "game.txt", "--save", "./game.txt", typing=["4c"]).out
    assert (len(saved().log), Path("game.txt.2.bak").read_text()) == (4, text)
    assert "game.txt.2.bak.\n" in out
    run("play", "--resume", "game.txt", "--save", "game.txt", typing=["1"])
    assert files() == ["cassino-1.txt", "game.txt", "game.txt.1.bak", "game.txt.2.bak"]


@pytest.mark.parametrize("code", [errno.EOPNOTSUPP, errno.EPERM, errno.ENOSYS])
def test_a_game_is_saved_where_files_have_no_modes(run, monkeypatch, code):
    def chmod(*_, **__):
        raise OSError(code, os.strerror(code))

    Path("game.txt").write_text(text := cassino.write_record(BEGUN) + "# mine")
    monkeypatch.setattr(os, "chmod", chmod)
    assert run("play", "--resume", "game.txt", "--save", "game.txt", typing=["4c"]).status == 0
    assert (len(saved().log), Path("game.txt.1.bak").read_text()) == (4, text)


@pytest.mark.parametrize(("seed", "fillings"), [("", 2), ("Seed: 1", 1)])
def test_resuming_fills_the_gaps_afresh_unless_there_is_a_seed(run, seed, fillings):
    notes = f"Cassino record 1\n{seed}\nDeal 1\nTable: 4C 9D KS 2H\nHands: 5H ? / ?\nEnd"
    Path("game.txt").write_text(notes)
    for _ in range(2):
        assert "47 cards are not given" in run("play", "--resume", "game.txt", typing=["5h"]).out
    starts = {next(cassino.replay(saved(f"cassino-{number}.txt"))) for number in (1, 2)}
    assert [len(start.made_up) for start in starts] == [47] * fillings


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


@posix
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_even_in_mid_save_loses_nothing_and_leaves_no_draft(run, name):
    stop = f"os.fsync = lambda _: os.kill(os.getpid(), signal.{name})"
    heed = f"signal.signal(signal.{name}, signal.SIG_DFL)"  # even if the tests run under nohup
    program = f"import os, signal, cassino.cli; {heed}; {stop}; cassino.cli.main()"
    command = [sys.executable, "-c", program, *map(str, NEW)]
    done = subprocess.run(command, input=b"qd\n", capture_output=True)
    assert (done.returncode, files()) == (-getattr(signal, name), ["cassino-1.txt"])
    assert saved("cassino-1.txt").log[0].move == cassino.Trail("QD")


def test_play_goes_on_when_the_folder_goes_away(run):
    Path("stick").mkdir()
    typing = ["qd", lambda: shutil.rmtree("stick"), "4c", "1"]
    status, out, _ = run(*NEW, "--save", "stick/game.txt", typing=typing)
    assert (status, out.count("Cannot save to"), len(saved("cassino-1.txt").log)) == (0, 1, 6)


@posix
def test_play_goes_on_when_the_current_folder_goes_away(run, tmp_path):
    assert run(*NEW, typing=["qd", lambda: shutil.rmtree(tmp_path), "4c"]).status == 0
    assert len(saved(Path(tempfile.gettempdir(), "cassino-1.txt")).log) == 4


def test_a_full_disk_is_tried_again_and_at_worst_the_game_is_printed(run, monkeypatch):
    def fsync(function):
        return lambda: monkeypatch.setattr(os, "fsync", function)

    outcome = run(*SAVING, typing=[fsync(disk_full), "qd", fsync(os.fsync), "4c"])
    assert (outcome.status, "No space left" in outcome.out, len(saved().log)) == (0, True, 4)
    status, _, err = run("play", "--resume", "game.txt", typing=[fsync(disk_full), "1"])
    assert (status, len(saved().log), files()) == (1, 4, ["game.txt"])
    assert len(cassino.read_record(err.partition("\n")[2]).log) == 6
    assert not os.listdir(tempfile.gettempdir())


@posix
def test_a_file_keeps_its_mode_and_a_protected_one_is_left_alone(run):
    run(*SAVING, typing=[lambda: os.chmod("game.txt", 0o640), "qd"])
    assert Path("game.txt").stat().st_mode & 0o777 == 0o640
    os.chmod("game.txt", 0o440)
    assert "write-protected" in run("play", "--resume", "game.txt", typing=["4c"]).out
    assert (len(saved().log), len(saved("cassino-1.txt").log)) == (2, 4)


@posix
@pytest.mark.parametrize("command", [["play", "--save"], ["play", "--resume"], ["replay"]])
def test_a_loop_of_links_is_an_error(run, command):
    Path("loop").symlink_to("loop")
    status, _, err = run(*command, "loop")
    assert (status, "levels of symbolic links" in err, files()) == (1, True, ["loop"])


def test_tags_and_comments_are_kept_until_their_play_is_taken_back(run):
    tags, comments = {"Players": "Zoë / South", "Bots": "easy"}, {(1, 1): "Safe", (1, 4): "Hm"}
    text = cassino.write_record(play(BEGUN, "4C", "AC"), tags=tags, comments=comments)
    Path("game.txt").write_bytes(text.encode())
    for typing, kept in ((["1"], comments), (["undo", "undo", "1"], {(1, 1): "Safe"})):
        run("play", "--resume", "game.txt", typing=typing)
        (record,) = cassino.read_records(Path("game.txt").read_text(encoding="utf-8"))
        assert (record.tags, record.comments, files()) == (tags, kept, ["game.txt"])


@pytest.mark.parametrize(
    ("release", "goes_on_in", "original"),
    [
        ("1.0.0", "cassino-1.txt", "game.txt"),  # it has no Bots tag
        ("1.1.0", "game.txt", "game.txt.1.bak"),
        ("1.2.0", "game.txt", "game.txt.1.bak"),
        ("2.0.0", "game.txt", "game.txt.1.bak"),
    ],
)
def test_an_earlier_releases_save_goes_on_and_is_kept_too(run, release, goes_on_in, original):
    old = Path(__file__).with_name("saves") / f"{release}.txt"
    shutil.copy(old, "game.txt")
    for _ in range(2):
        run("play", "--resume", goes_on_in if files()[1:] else "game.txt", typing=["1"])
    assert ({*files()}, len(saved(goes_on_in).log)) == ({goes_on_in, original}, 8)
    assert Path(original).read_bytes() == old.read_bytes()


@pytest.mark.parametrize(
    ("platform", "name", "typed"),
    [
        ("linux", "my game.txt", "'my game.txt'"),
        ("linux", "-game.txt", "./-game.txt"),
        ("win32", "my game.txt", '"my game.txt"'),
        ("win32", "Tom&Ann's", '"Tom&Ann\'s"'),
        ("win32", "game.txt", "game.txt"),
    ],
)
def test_the_command_to_go_on_is_quoted_for_the_systems_shell(
    run, monkeypatch, platform, name, typed
):
    monkeypatch.setattr("sys.platform", platform)
    assert run(*NEW, f"--save={name}").out.endswith(f"cassino play --resume {typed}\n")


@pytest.mark.parametrize(
    ("old", "new"), [("classic", 'classic # "mine"'), ("Cassino", "Cup\nCassino")]
)
def test_words_above_the_deals_are_not_saved_over(run, old, new):
    Path("game.txt").write_text(text := cassino.write_record(BEGUN).replace(old, new))
    run("play", "--resume", "game.txt", typing=["1"])
    assert Path("game.txt").read_text() == text


def test_the_level_is_a_tag(run):
    Path("game.txt").write_text("# Friday\n" + cassino.write_record(BEGUN, tags={"BOTS": "Master"}))
    assert "the bots are master" in run("play", "--resume", "game.txt").out
    Path("game.txt").write_bytes(cassino.write_record(BEGUN, tags={"Bots": "mastr"}).encode())
    assert "no 'mastr' bots" in run("play", "--resume", "game.txt").err
    run("play", "--resume", "game.txt", "--bot", "expert")
    assert "the bots are expert" in run("play", "--resume", "game.txt").out


@pytest.mark.filterwarnings("error")
def test_a_composed_game_is_played_on(run):
    state = cassino.position(["9H", "2C"], "KS", piles=["AS", ""])
    Path("game.json").write_text(json.dumps(cassino.to_dict(state)))
    assert "for seat 0" in run("play", "--resume", "game.json", typing=["9h"]).out
    assert next(cassino.replay(saved("cassino-1.txt"))) == state
    assert saved("cassino-1.txt").deal_number == 2


def test_one_of_several_games_is_not_resumed_over_the_others(run):
    Path("game.txt").write_text(text := cassino.write_record(BEGUN) * 2)
    assert "several games" in run("play", "--resume", "game.txt", "--save", "game.txt").err
    assert Path("game.txt").read_text() == text


def test_one_seats_notes_are_not_played_on_with_made_up_cards(run):
    Path("notes.txt").write_text(cassino.write_record(cassino.player_view(BEGUN, 1)))
    outcome = run("play", "--resume", "notes.txt")
    assert (outcome.status, "only one seat's notes" in outcome.err) == (1, True)
