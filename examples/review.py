"""Review the games in a record for their mistakes, on all cores.

    python examples/review.py game.txt
    python examples/review.py game.txt --seat 0 --write

It needs tqdm. A damaged game is named and passed over. With --write, the verdicts go into the file
as comments, in place of those from an earlier run. Tags, other comments and other games stay. If a
game has anything else that writing it afresh would change, such as # remarks, the original file is
kept beside it.
"""

import argparse
import multiprocessing
import os
import shutil
import sys
import tempfile
import threading
from collections.abc import Iterable, Mapping
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from contextlib import suppress
from itertools import count
from pathlib import Path

from tqdm import tqdm

import cassino
from cassino import CassinoError, NotationError, Record, RecordText
from cassino.bots import Master, Review, Verdict, review

MARK = "[review] "  # starts each line of ours in a comment
WORTH_A_COMMENT = 0.5  # points


def end_with_parent() -> None:
    """A worker would otherwise wait for ever, once a signal has ended the main process."""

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


def remark(verdict: Verdict) -> str:
    cost = f"{verdict.loss:g}" if verdict.exact else f"about {verdict.loss:.1f}"
    return f"{MARK}Loses {cost} against {verdict.best}.{' Decisive.' * verdict.decisive}"


def annotated(record: Record, verdicts: Iterable[Verdict] = ()) -> str:
    comments = dict(record.comments)
    for verdict in verdicts:
        key = verdict.deal, verdict.number
        earlier = comments.pop(key).split("\n") if key in comments else []
        lines = [line for line in earlier if not line.startswith(MARK)]
        if verdict.decisive or verdict.loss >= WORTH_A_COMMENT:
            lines.append(remark(verdict))
        if lines:
            comments[key] = "\n".join(lines)
    return cassino.write_record(record, comments=comments)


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
    """All or nothing."""
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, path.name)
        with draft.open("wb") as file:
            file.write(contents)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):  # a network share may have no modes
            shutil.copymode(like, draft)
        draft.replace(path)


def run(path: Path, bot: Master, only: int | None, seat: int | None, *, write: bool) -> None:
    old = path.read_bytes()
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
                plain[game], with_verdicts[game] = annotated(record), annotated(record, found)
    if not number:
        raise CassinoError("It has no game.")
    if only is not None and not 1 <= only <= number:
        raise CassinoError(f"There is no game {only}: it has {number}, counted from 1.")
    if with_verdicts:
        new = with_games(text, with_verdicts)
        write_back(path, old, new, backup=old != with_games(text, plain))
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
    args = parser.parse_args()
    try:
        run(args.file, Master(effort=args.effort), args.game, args.seat, write=args.write)
    except UnicodeDecodeError:
        sys.exit(f"{args.file}: It is not in UTF-8. Save it as that.")
    except (CassinoError, OSError, BrokenExecutor) as error:
        sys.exit(f"{args.file}: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
