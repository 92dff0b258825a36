"""Review the games in a record for their mistakes, on all cores.

    python examples/review.py game.txt
    python examples/review.py game.txt --seat 0 --write
    python examples/review.py game.txt --html review.html

It needs tqdm. A damaged game is named and passed over. With --write, the verdicts go into the file
as comments, in place of those from an earlier run. Tags, other comments and other games stay. If a
game has anything else that writing it afresh would change, such as # remarks, the original file is
kept beside it. With --html, one self-contained page gets each game's chart and its costly plays.
"""

import argparse
import multiprocessing
import os
import shutil
import sys
import tempfile
import threading
from collections.abc import Iterator, Mapping
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from contextlib import suppress
from html import escape
from itertools import count
from pathlib import Path

from tqdm import tqdm

import cassino
from cassino import CassinoError, NotationError, Record, RecordText
from cassino.bots import Master, Review, review

MARK = "[review] "  # starts each line of ours in a comment
PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><title>Cassino review</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>
body { font: 1rem/1.4 system-ui, sans-serif; max-width: 70rem; margin: auto; padding: .5rem }
body { overflow-wrap: anywhere } p { margin: .3rem 0; white-space: pre-line }
svg { display: block; max-width: 100%; height: auto } h3 { margin: 2rem 0 0 }
div { display: flex; flex-wrap: wrap; gap: .5rem } figure { flex: 1 1 28rem; margin: 0 }
</style>
<h1>Cassino review</h1>
"""


def end_with_parent() -> None:
    """End this worker when the main process ends. After a signal it would wait for ever."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def review_game(record: Record, bot: Master, seat: int | None, executor: Executor) -> Review:
    if seat is None:
        seat = record.seat
    elif record.seat not in (None, seat):
        raise CassinoError(f"This record has only what seat {record.seat} saw.")
    with tqdm(unit="play") as bar:

        def progress(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        seats = None if seat is None else [seat]
        return review(record, bot, seats=seats, executor=executor, progress=progress)


def own_lines(record: Record, play: tuple[int, int]) -> list[str]:
    """The comment on a play, without the lines that an earlier run added."""
    lines = record.comments[play].split("\n") if play in record.comments else []
    return [line for line in lines if not line.startswith(MARK)]


def annotated(record: Record, found: Review) -> str:
    """The record's text, with a fresh verdict on each costly play."""
    comments, costly = dict(record.comments), found.comments()
    for play in ((verdict.deal, verdict.number) for verdict in found):
        comments.pop(play, None)
        if lines := own_lines(record, play) + ([MARK + costly[play]] if play in costly else []):
            comments[play] = "\n".join(lines)
    return cassino.write_record(record, comments=comments)


def as_html(title: str, record: Record, found: Review) -> Iterator[str]:
    """One game's part of the page. Whatever came from the record is escaped."""
    players = record.tags.get("Players", "").split(" / ")
    names = players if len(players) == record.state.rules.players and all(players) else None
    yield f"<h2>{escape(title)}</h2><p>{str(found).splitlines()[0]}</p>{found._repr_svg_()}"
    costly = found.comments()
    for verdict in found:
        if (play := (verdict.deal, verdict.number)) in costly:
            yield f"<h3>Deal {verdict.deal}, play {verdict.number}, seat {verdict.play.seat}</h3>"
            yield f"<p>{escape(verdict.play.describe(names))}</p><p><b>{costly[play]}</b></p>"
            yield from (f"<p><i>{escape(line)}</i></p>" for line in own_lines(record, play))
            yield "<div>"
            for caption, move in (("Played", verdict.play.move), ("Better", verdict.best)):
                picture = cassino.to_svg(verdict.view, move=move, names=names)
                yield f"<figure><figcaption>{caption}: {move}</figcaption>{picture}</figure>"
            yield "</div>"


def with_games(text: str, games: Mapping[RecordText, str]) -> bytes:
    """The text with these games replaced. Every other line stays, even of a damaged game."""
    lines = text.splitlines()
    for game, new in reversed([*games.items()]):
        lines[game.line - 1 : game.line - 1 + len(game.text.splitlines())] = new.splitlines()
    return "\n".join([*lines, ""]).encode()


def write_back(path: Path, old: bytes, new: bytes, *, backup: bool) -> None:
    if path.read_bytes() != old:
        raise CassinoError("It changed during the review, so it is left as it is.")
    if not os.access(path, os.W_OK):
        raise CassinoError("It is read-only.")
    if backup:
        names = (path.with_name(f"{path.name}.{number}.bak") for number in count(1))
        name = next(name for name in names if not os.path.lexists(name))
        save(name, old, like=path)
        print(f"The original is kept as {name}.")
    save(path.resolve(), new, like=path)


def save(path: Path, contents: bytes, like: Path) -> None:
    """Write the whole file or nothing, with the permissions of another."""
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, path.name)
        with draft.open("wb") as file:
            file.write(contents)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):  # a network share may have no modes
            shutil.copymode(like, draft)
        draft.replace(path)


def run(
    path: Path, bot: Master, only: int | None, seat: int | None, *, write: bool, html: Path | None
) -> None:
    old, page = path.read_bytes(), [PAGE]
    if html and html.exists() and html.samefile(path):
        raise CassinoError("The page would replace it. Give --html another file.")
    text = old.decode("utf-8-sig")
    plain, with_verdicts, damaged, number = {}, {}, [], 0
    with ProcessPoolExecutor(initializer=end_with_parent) as executor:
        for number, game in enumerate(cassino.scan_records(text), 1):
            if only not in (None, number):
                continue
            name = f"Game {number}" + (f" ({who})" if (who := game.tags.get("Players")) else "")
            try:
                record = game.read()
            except NotationError as error:
                print(f"{name} is damaged. {error}", file=sys.stderr)
                damaged.append(str(number))
                continue
            found = review_game(record, bot, seat, executor)
            print(f"{name}: {found}")
            if write:
                plain[game] = cassino.write_record(record)
                with_verdicts[game] = annotated(record, found)
            if html:
                page += as_html(name, record, found)
    if not number:
        raise CassinoError("It has no game.")
    if only is not None and not 1 <= only <= number:
        raise CassinoError(f"There is no game {only}: it has {number}, counted from 1.")
    if with_verdicts:
        new = with_games(text, with_verdicts)
        write_back(path, old, new, backup=old != with_games(text, plain))
    if html and len(page) > 1:
        html.write_text("\n".join(page), encoding="utf-8", errors="replace")
    if damaged:
        raise CassinoError(f"Damaged, and not reviewed: game {', '.join(damaged)}.")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("file", type=Path)
    parser.add_argument("--game", type=int, help="only this game of the file, from 1")
    parser.add_argument("--seat", type=int, help="only this seat's plays, from 0")
    parser.add_argument("--effort", type=int, default=Master().effort, help="that of Master")
    parser.add_argument("--write", action="store_true", help="add the verdicts to the file")
    parser.add_argument("--html", type=Path, metavar="FILE", help="write a page with pictures")
    args = parser.parse_args()
    try:
        bot = Master(effort=args.effort)
        run(args.file, bot, args.game, args.seat, write=args.write, html=args.html)
    except UnicodeDecodeError:
        sys.exit(f"{args.file}: It is not in UTF-8. Save it as that.")
    except (CassinoError, OSError, BrokenExecutor) as error:
        sys.exit(f"{args.file}: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
