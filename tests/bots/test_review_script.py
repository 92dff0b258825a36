"""The example that reviews a record, and writes it back."""

import os
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import cassino
from cassino import position, read_records, write_record
from tests.support import play, random_deal

pytest.importorskip("tqdm")
from examples import review as script

BLUNDER = play(position(["KH 5H", "5S 9C"], "KS 5D AC", scores=[18, 18], seed=1), "KH x KS", "9C")
VERDICT = "[review] Loses 9 against 5H x 5D. Decisive."
DEALT = list(random_deal(cassino.new_game(seed=1)))[5]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "games.txt"


@pytest.fixture
def run(path, monkeypatch):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["review.py", str(path), "--effort=2", *arguments])
        script.main()

    monkeypatch.setattr(script, "ProcessPoolExecutor", ThreadPoolExecutor)
    return run


def save(path, *records):
    path.write_bytes("\n".join(records).encode())
    return path.read_bytes()


def load(path):
    return list(read_records(path.read_text(encoding="utf-8")))


def test_it_lists_the_costly_plays_with_a_progress_bar_and_leaves_the_file(path):
    saved = save(path, write_record(BLUNDER, tags={"Players": "North / South"}))
    done = subprocess.run([sys.executable, script.__file__, path], capture_output=True, check=True)
    assert done.stdout.decode().splitlines()[:2] == [
        "Game 1 (North / South): 2 plays, 2 costly",
        "Deal 1, play 1, seat 0: KH x KS loses 9 against 5H x 5D (decisive)",
    ]
    assert b"2/2" in done.stderr
    assert path.read_bytes() == saved


def test_writing_keeps_all_else_and_a_second_run_changes_nothing(path, run):
    tags, own = {"Event": "Påske #2"}, "Review: hasty\n  and tired "
    other = write_record(DEALT, comments={(1, 2): "[review] from before"})
    save(path, write_record(BLUNDER, tags=tags, comments={(1, 1): own, (1, 2): "?"}), other)
    path.chmod(0o640)
    mode = stat.S_IMODE(path.stat().st_mode)
    run("--write", "--game=1", "--seat=0")
    first, _ = load(path)
    assert (first.state, first.tags) == (BLUNDER, tags)
    assert first.comments == {(1, 1): f"{own}\n{VERDICT}", (1, 2): "?"}
    assert path.read_text(encoding="utf-8").endswith(other)

    run("--write")
    once = path.read_bytes()
    run("--write")
    assert path.read_bytes() == once
    assert b"from before" not in once
    assert (list(path.parent.iterdir()), stat.S_IMODE(path.stat().st_mode)) == ([path], mode)


def test_a_typed_file_is_kept_beside_the_new_one(path, run):
    typed = "\ufeff# my notes\r\n" + write_record(BLUNDER).replace("\n", "\r\n")
    saved = save(path, typed)
    path.with_name("games.txt.1.bak").write_text("older")
    run("--write")
    run("--write")
    assert load(path)[0].comments[1, 1] == VERDICT
    assert [file.read_bytes() for file in sorted(path.parent.glob("*.bak"))] == [b"older", saved]


def test_a_view_s_record_stays_one_and_only_its_seat_is_judged(path, run, capsys):
    view = cassino.player_view(DEALT, 1)
    save(path, write_record(view))
    run("--write")
    [record] = load(path)
    assert (record.seat, cassino.player_view(record.state, 1)) == (1, view)
    assert capsys.readouterr().out.startswith("Game 1: 2 plays")
    with pytest.raises(SystemExit, match="only what seat 1 saw"):
        run("--seat=0")


@pytest.mark.parametrize(
    ("contents", "argument", "cause"),
    [
        (write_record(BLUNDER).encode("utf-16"), "--write", "not in UTF-8"),
        (f"{write_record(BLUNDER)}Cassino record 1\nDeal 7\nEnd".encode(), "--write", "Line"),
        (b"", "--write", "no game"),
        (write_record(BLUNDER).encode(), "--game=2", "no game 2"),
        (write_record(BLUNDER).encode(), "--seat=2", "seat"),
        (write_record(BLUNDER).encode(), "--effort=0", "effort"),
    ],
    ids=["utf-16", "second game", "empty", "game", "seat", "effort"],
)
def test_bad_input_is_named_and_the_file_is_left(contents, argument, cause, path, run):
    path.write_bytes(contents)
    with pytest.raises(SystemExit, match=f"games.txt: .*{cause}"):
        run("--write", argument)
    assert [file.read_bytes() for file in path.parent.iterdir()] == [contents]


def test_it_says_when_a_hand_may_be_made_up(path, run, capsys):
    notes = "Cassino record 1\nDeal 1\nTable: 4C 9D KS 2H\n5h\nkd\nHands: 9h 3c td / ?\nEnd"
    for text, arguments, is_said in [
        (notes, [], True),
        (notes, ["--seat=0"], False),
        (write_record(DEALT).replace("\n", "\r\n"), [], False),
    ]:
        save(path, text)
        run(*arguments)
        assert ("made up" in capsys.readouterr().out) is is_said


def test_a_missing_file_is_named(run):
    with pytest.raises(SystemExit, match=r"games\.txt: .*No such file"):
        run()


def test_a_full_disk_loses_nothing(path, run, monkeypatch):
    def full(handle):
        raise OSError("No space left")

    saved = save(path, write_record(BLUNDER))
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(SystemExit, match="No space left"):
        run("--write")
    assert [file.read_bytes() for file in path.parent.iterdir()] == [saved]


def test_an_edit_during_the_review_is_not_written_over(path, run, monkeypatch):
    def edit_and_review(*arguments, **more):
        path.write_text("edited")
        return cassino.bots.review(*arguments, **more)

    save(path, write_record(BLUNDER))
    monkeypatch.setattr(script, "review", edit_and_review)
    with pytest.raises(SystemExit, match="changed during the review"):
        run("--write")
    assert path.read_text() == "edited"
