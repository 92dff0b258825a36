"""The ``cassino`` command: a small front end that uses only the public API."""

import argparse
import errno
import io
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from itertools import islice
from pathlib import Path
from typing import TextIO

import cassino
from cassino import CassinoError, GameState, Record, Rules

from ._files import SaveFile, games_in, resume
from ._playing import LEVELS, demo, play, seated
from ._screen import Screen, complain, quote, say, show_status

__all__ = ["main"]

_MAX_LISTED = 200
_A_POSITION = 'a position in one line, such as "Table: 4C; Hands: 9H / 2C"'
_INTERRUPTED, _PIPE_CLOSED = 130, 141  # as a shell reports SIGINT and SIGPIPE


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line.

    :param argv: The arguments; by default those of the process.
    :returns: The exit status.
    :raises SystemExit: After ``--help`` or ``--version``, and for a wrong option.
    """
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = getattr(sys, name)
        if stream is None or stream.closed:
            setattr(sys, name, Path(os.devnull).open(mode, encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper) and stream.errors != "backslashreplace":
            stream.reconfigure(errors="backslashreplace")
    try:
        with ExitStack() as at_last:
            at_last.callback(_flush, sys.stdout)
            options = _parser().parse_args(argv)
            return options.command(options) or 0
    except KeyboardInterrupt:
        return _INTERRUPTED
    except (CassinoError, OSError) as error:
        if _is_closed_pipe(error):
            return _PIPE_CLOSED
        with suppress(OSError):
            _flush(sys.stderr, f"cassino: {error}\n")
    return 1


def _is_closed_pipe(error: Exception) -> bool:
    """Windows reports a closed pipe as EINVAL. Our errors about files have no number."""
    is_einval = isinstance(error, OSError) and error.errno == errno.EINVAL
    return isinstance(error, BrokenPipeError) or (sys.platform == "win32" and is_einval)


def _flush(stream: TextIO, text: str = "") -> None:
    """Write and flush. A stream that fails is shut off, or it would fail again as Python exits."""
    try:
        print(text, end="", file=stream, flush=True)
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        raise


def _parser() -> argparse.ArgumentParser:
    rules = argparse.ArgumentParser(add_help=False)
    add = rules.add_argument_group("rules").add_argument
    example = 'a preset, house rules or both, as in "royal, must_capture=equal". The presets are '
    add("--rules", type=_read_rules, help=example + ", ".join(cassino.PRESETS))
    add("--royal", action="store_true", help="faces count 11, 12 and 13, and aces 1 or 14")
    add("--draw", action="store_true", help="draw a card after each play")
    add("--no-sweeps", action="store_true", help="sweeps score nothing")
    add("--players", type=int, choices=range(2, 7), help="the number of seats")
    add("--seed", type=int, help="a number that fixes the cards and the bots' moves")

    parser = argparse.ArgumentParser(prog="cassino", description="The card game Cassino.")
    parser.add_argument("--version", action="version", version=f"cassino {cassino.__version__}")
    parser.set_defaults(command=lambda _: parser.print_help())
    commands = parser.add_subparsers(title="commands")

    sub = commands.add_parser("play", parents=[rules], help="play against bots")
    sub.add_argument(
        "--bot", type=str.lower, choices=LEVELS, help="their level (default: standard)"
    )
    sub.add_argument("--save", type=Path, metavar="FILE", help="save to a new file after each move")
    either = sub.add_mutually_exclusive_group().add_argument
    either("--resume", type=Path, metavar="FILE", help="go on with a saved game")
    either("--position", metavar="LINE", help=f"play the seat to move in {_A_POSITION}")
    sub.set_defaults(command=_play)

    sub = commands.add_parser("demo", parents=[rules], help="watch bots play a game")
    sub.add_argument(
        "--bot", type=str.lower, choices=LEVELS, default="standard", help="their level"
    )
    sub.set_defaults(command=_demo)

    sub = commands.add_parser("moves", parents=[rules], help="list the legal moves of a hand")
    either = sub.add_mutually_exclusive_group(required=True).add_argument
    either("--position", metavar="LINE", help=_A_POSITION)
    either("--hand", help='the cards of seat 0, such as "9H 5H"')
    sub.add_argument("--table", default="", help='cards and builds, such as "4C 9[5D+4H]@1"')
    sub.add_argument("--piles", help='each side\'s, from its top, such as "AS / 7C 5H"')
    sub.add_argument("--all", action="store_true", help=f"list more than {_MAX_LISTED} moves")
    sub.set_defaults(command=_moves)

    sub = commands.add_parser("replay", help="show saved games, play by play")
    sub.add_argument("file", type=Path, metavar="FILE", help="records, or a state as JSON")
    sub.set_defaults(command=lambda options: _for_each_game(options.file, _replay))

    sub = commands.add_parser("review", help="list the mistakes in saved games")
    sub.add_argument("file", type=Path, metavar="FILE", help="records, or a state as JSON")
    sub.set_defaults(command=lambda options: _for_each_game(options.file, _review))
    return parser


def _read_rules(text: str) -> Rules:
    try:
        return cassino.parse_rules(text)
    except cassino.NotationError as error:
        raise argparse.ArgumentTypeError(f"invalid choice: {text!r}. {error}") from error


def _rules(options: argparse.Namespace) -> Rules:
    rules: Rules = options.rules or cassino.CLASSIC
    return rules.replace(
        players=options.players or rules.players,
        values=cassino.CardValues.ROYAL if options.royal else rules.values,
        draw=options.draw or rules.draw,
        sweep=0 if options.no_sweeps else rules.scoring.sweep,
    )


def _gives_rules(options: argparse.Namespace) -> bool:
    return any((options.rules, options.royal, options.draw, options.no_sweeps, options.players))


def _play(options: argparse.Namespace) -> None:
    if options.resume is None:
        is_dealt = options.position is None
        state = _new_game(options) if is_dealt else _position_of_line(options)
        game, file = Record(state, {}, {}), SaveFile(options.save)
    elif _gives_rules(options) or options.seed is not None:
        raise CassinoError("A resumed game keeps its own rules and seed.")
    else:
        game, file = resume(options.resume, options.save)
    game = seated(game, options.bot)
    if options.save:
        quote(file.save(options.save, game, "Choose another name, or --resume it."))
    elif file.path and options.bot:
        file.autosave(game)
    play(game, file)


def _demo(options: argparse.Namespace) -> None:
    state = _new_game(options)
    Screen(state.rules, {}).narrate(demo(state, options.bot), {})


def _new_game(options: argparse.Namespace) -> GameState:
    return cassino.new_game(_rules(options), seed=options.seed)


def _for_each_game(path: Path, show: Callable[[int, Record], None]) -> int:
    """Show each game under its tags. A damaged one is named and passed over, for a status of 1."""
    status, gap = 0, ""
    for number, game in enumerate(games_in(path), 1):
        if isinstance(game, cassino.NotationError):
            complain(str(game))
            status = 1
            continue
        quote(gap + "\n".join(f"{name}: {text}" for name, text in game.tags.items()))
        gap = "\n"
        try:
            show(number, game)
        except CassinoError as error:
            complain(f"{path}: game {number}: {error}")
            status = 1
    return status


def _replay(number: int, game: Record) -> None:
    Screen(game.state.rules, game.tags).narrate(cassino.replay(game.state), game.comments)


def _review(number: int, game: Record) -> None:
    from cassino.bots import review  # here, so that the commands without bots start sooner

    def show_progress(done: int, total: int) -> None:
        show_status(f"Judged {done} of {total} plays")

    seats = None if game.seat is None else [game.seat]
    try:
        found = review(game, seats=seats, progress=show_progress)
    finally:
        show_status("")
    say(f"Game {number}: {found}")


def _position_of_line(options: argparse.Namespace) -> GameState:
    if _gives_rules(options) or vars(options).get("table") or vars(options).get("piles"):
        raise CassinoError("With --position, give the rules and all the cards in its line.")
    state = cassino.read_position(options.position, seed=options.seed)
    if state.made_up & state.hands[state.to_move]:
        raise CassinoError(f"Seat {state.to_move} is to move, so name all of its cards.")
    return state


def _position_of_hand(options: argparse.Namespace) -> GameState:
    """A position with the given hand to move, in which the other hands are made up."""
    rules, hand = _rules(options), cassino.CardSet(options.hand)
    piles = [pile.strip(" -") for pile in options.piles.split("/")] if options.piles else None

    def among_hands_of(size: int) -> GameState:
        hands: list[cassino.CardSet | int] = [hand, *[size] * (rules.players - 1)]
        # Piles need a last capturer, but which one changes no move.
        return cassino.position(hands, options.table, rules, piles=piles, last_capturer=0)

    try:
        return among_hands_of(max(len(hand) - 1, 0))
    except cassino.InvalidPositionError:  # the others may need a card more, for their builds
        return among_hands_of(len(hand))


def _moves(options: argparse.Namespace) -> None:
    state = (_position_of_hand if options.position is None else _position_of_line)(options)
    moves = cassino.legal_moves(state)
    for move in islice(moves, None if options.all else _MAX_LISTED):
        print(move)
    if moves.size > _MAX_LISTED and not options.all:
        print("... (--all lists the rest)")
    print(f"{moves.size:,} legal move{'s' * (moves.size != 1)}")
