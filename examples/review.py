"""Review the games in a record for their mistakes, on all cores.

    python examples/review.py game.txt
    python examples/review.py game.txt --seat 0 --write

It needs tqdm. With --write, the verdicts go into the file as comments, in place of those from an
earlier run. Tags and other comments stay. If the file has anything else that writing it afresh
would change, such as # remarks, the original is kept beside it.
"""

import argparse
import os
import shutil
import sys
import tempfile
from collections.abc import Iterable, Sequence
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from itertools import count
from pathlib import Path

from tqdm import tqdm

import cassino
from cassino import CassinoError, Record
from cassino.bots import Master, Review, Verdict, review

MARK = "[review] "  # starts each line of ours in a comment
WORTH_A_COMMENT = 0.5  # points
MADE_UP = (
    "This game stops in mid-deal, so any cards in hand that the file does not name are made up,\n"
    "and so are the last verdicts on their holder. To judge a known hand alone, give --seat."
)


def review_game(record: Record, bot: Master, seat: int | None, executor: Executor) -> Review:
    if seat is None:
        seat = record.seat
    elif record.seat not in (None, seat):  # the other hands in such a record are made up
        raise CassinoError(f"This record has only what seat {record.seat} saw.")
    with tqdm(unit="play") as bar:

        def progress(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        seats = None if seat is None else [seat]
        return review(record.state, bot, seats=seats, executor=executor, progress=progress)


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
    game = record.state if record.seat is None else cassino.player_view(record.state, record.seat)
    return cassino.write_record(game, tags=record.tags, comments=comments)


def may_have_made_up_hands(record: Record, text: str) -> bool:
    """The plays of a finished deal name every card, and so does the library's own record."""
    as_written = annotated(record) in "\n".join([*text.splitlines(), ""])
    return record.seat is None and not record.state.deal_over and not as_written


def write_back(path: Path, old: bytes, records: Sequence[Record], found: dict[int, Review]) -> None:
    new = "\n".join(annotated(record, found.get(n, ())) for n, record in enumerate(records, 1))
    if path.read_bytes() != old:
        raise CassinoError("It changed during the review, so it is left as it is.")
    if not os.access(path, os.W_OK):
        raise CassinoError("It is read-only.")
    if old != "\n".join(map(annotated, records)).encode():
        names = (path.with_name(f"{path.name}.{number}.bak") for number in count(1))
        backup = shutil.copy2(path, next(name for name in names if not os.path.lexists(name)))
        print(f"The original is kept as {backup}.")
    replace(path.resolve(), new.encode())


def replace(path: Path, contents: bytes) -> None:
    """All or nothing."""
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, path.name)
        with draft.open("wb") as file:
            file.write(contents)
            file.flush()
            os.fsync(file.fileno())
        shutil.copymode(path, draft)
        draft.replace(path)


def run(path: Path, bot: Master, game: int | None, seat: int | None, *, write: bool) -> None:
    old = path.read_bytes()
    text = old.decode("utf-8-sig")
    if not (records := list(cassino.read_records(text))):
        raise CassinoError("It has no game.")
    if game is not None and not 1 <= game <= len(records):
        raise CassinoError(f"There is no game {game}: it has {len(records)}, counted from 1.")
    found = {}
    with ProcessPoolExecutor() as executor:
        for number, record in enumerate(records, 1):
            if game in (None, number):
                found[number] = review_game(record, bot, seat, executor)
                players = f" ({record.tags['Players']})" if "Players" in record.tags else ""
                print(f"Game {number}{players}: {found[number]}")
                if seat is None and may_have_made_up_hands(record, text):
                    print(MADE_UP)
    if write:
        write_back(path, old, records, found)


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
