"""The example that reviews a record, and writes it back or as a page."""

import errno
import os
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from html.parser import HTMLParser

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


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.attributes, self.texts = [], set(), []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.attributes |= {name for name, _ in attrs}

    def handle_data(self, data):
        self.texts.append(data)


def test_the_page_has_the_chart_and_each_costly_play_with_the_better_move(path, run):
    comments = {(1, 1): "Hasty\n[review] from before"}
    saved = save(
        path, *[write_record(BLUNDER, tags={"Players": "Sør / Nord"}, comments=comments)] * 2
    )
    run("--seat=0", f"--html={path.with_suffix('.html')}")
    page = Page(path.with_suffix(".html"))
    assert {
        "Game 2 (Sør / Nord)",
        "Sør took KS with KH.",
        "Loses 9 against 5H x 5D. Decisive.",
        "Hasty",
        "Played: KH x KS",
        "Better: 5H x 5D",
        "Move: 5H x 5D",
        "Nord, dealer",
    } <= set(page.texts)
    assert "from before" not in "".join(page.texts)
    assert page.tags.count("svg") == 2 * 3
    assert not page.attributes & {"src", "href"}
    assert path.read_bytes() == saved


@pytest.mark.parametrize(
    "text", ["<script>alert(1)</script>", "<img src=x>&amp;", "<!-- {0} %s", '"]]>']
)
def test_names_and_comments_stay_text_in_the_page(text, path, run):
    pages = []
    for name, comment in (("North", "Hasty"), (text, f"</i></p>{text}")):
        tags = {"Players": f"{name} / South"}
        save(path, write_record(BLUNDER, tags=tags, comments={(1, 1): comment}))
        run("--seat=0", f"--html={path.with_suffix('.html')}")
        pages.append(Page(path.with_suffix(".html")))
    plain, odd = pages
    assert odd.tags == plain.tags
    assert {f"Game 1 ({text} / South)", f"{text} took KS with KH.", comment} <= set(odd.texts)


def test_the_page_never_replaces_the_record(path, run):
    saved = save(path, write_record(BLUNDER))
    with pytest.raises(SystemExit, match="The page would replace it"):
        run(f"--html={path}")
    assert path.read_bytes() == saved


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
        (b"Cassino record 1\nDeal 7\nEnd", "--write", "Damaged, and not reviewed: game 1"),
        (b"", "--write", "no game"),
        (write_record(BLUNDER).encode(), "--game=2", "no game 2"),
        (write_record(BLUNDER).encode(), "--seat=2", "seat"),
        (write_record(BLUNDER).encode(), "--effort=0", "effort"),
    ],
    ids=["utf-16", "damaged", "empty", "game", "seat", "effort"],
)
def test_bad_input_is_named_and_the_file_is_left(contents, argument, cause, path, run):
    path.write_bytes(contents)
    with pytest.raises(SystemExit, match=f"games.txt: .*{cause}"):
        run("--write", argument)
    assert [file.read_bytes() for file in path.parent.iterdir()] == [contents]


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: text.replace("Seat 1: ", "Seat 1: 7z "),
        lambda text: text[: text.index("Seat 1: ")],
        lambda text: text.replace("Deal 1", f"# {'remark ' * 999}\n" * 500 + "Deal 1"),
    ],
    ids=["a play", "cut off", "too long"],
)
def test_a_damaged_game_is_named_and_kept_and_the_rest_are_reviewed(damage, path, run, capsys):
    damaged = damage(write_record(DEALT, tags={"Players": "North / South"}))
    save(path, write_record(BLUNDER), damaged, write_record(BLUNDER))
    with pytest.raises(SystemExit, match=r"not reviewed: game 2\."):
        run("--write")
    assert "Game 2 (North / South) is damaged. " in capsys.readouterr().err
    text = path.read_text(encoding="utf-8")
    first, _, third = cassino.scan_records(text)
    assert first.read().comments[1, 1] == third.read().comments[1, 1] == VERDICT
    assert damaged in text


@pytest.mark.parametrize(
    ("deal", "judged"),
    [
        ("Deal 1\nTable: 4C 9D KS 2H\n5h\nkd\nHands: 9h 3c td / 7s ?", [0]),
        ("Deal 1\nTable: 4C 9D KS 2H\n5h\nkd\nHands: ? / 9h 3c td", [1]),
        ("Deal 1\nTable: 4C 9D KS 2H\n5h\nkd\nHands: ? / ?", []),
        (
            "Deal 1 composed\nTable: 4C\nHands: 9h 5h / 2c ?\nSizes: 2 / 2\n9h\nHands: 5h / 2c ?",
            [0],
        ),
        (
            "Rules: finish=at_once, target=1, hand_size=1\nDeal 1\nTable: AC 9D KS 2H\n5h\nah x ac",
            [0, 1],
        ),
    ],
    ids=["seat 0", "seat 1", "neither", "composed", "only the stock"],
)
def test_made_up_hands_are_neither_judged_nor_written_as_real(deal, judged, path, run, capsys):
    save(path, f"Cassino record 2\n{deal}\nEnd")
    [typed] = load(path)
    run("--write")
    assert capsys.readouterr().out.startswith(f"Game 1: {len(judged)} play")
    [saved] = load(path)
    assert (saved.made_up, saved.seat, saved.state.log) == (typed.made_up, None, typed.state.log)
    known = [[hand - each.made_up for hand in each.state.hands] for each in (saved, typed)]
    assert known[0] == known[1]


def test_it_writes_where_files_have_no_modes(path, run, monkeypatch):
    def unsupported(*arguments, **more):
        raise OSError(errno.EOPNOTSUPP, "Operation not supported")

    saved = save(path, "# my notes", write_record(BLUNDER))
    monkeypatch.setattr(os, "chmod", unsupported)
    run("--write")
    assert load(path)[0].comments[1, 1] == VERDICT
    assert path.with_name("games.txt.1.bak").read_bytes() == saved


@pytest.mark.slow
def test_its_workers_end_when_it_is_terminated(path):
    psutil = pytest.importorskip("psutil")
    save(path, write_record(BLUNDER), *[write_record(DEALT)] * 1000)
    command = [sys.executable, "-u", script.__file__, path]
    with psutil.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as main:
        main.stdout.readline()
        workers = main.children(recursive=True)
        main.terminate()
        try:
            main.communicate(timeout=30)  # the workers share its output, which ends with the last
        except subprocess.TimeoutExpired:
            for worker in workers:
                worker.kill()
            raise
    assert workers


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
