"""The ``cassino`` command: a small front end that uses only the public API."""

import argparse
import io
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from itertools import islice
from pathlib import Path
from typing import TextIO

import cassino
from cassino import GameState, Record, Rules

from ._files import SaveFile, games_in, resume
from ._playing import BOTS, move_on, play
from ._screen import complain, narrate, quote

__all__ = ["main"]

_MAX_LISTED = 200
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
    except BrokenPipeError:
        return _PIPE_CLOSED
    except KeyboardInterrupt:
        return _INTERRUPTED
    except (cassino.CassinoError, OSError) as error:
        with suppress(OSError):
            _flush(sys.stderr, f"cassino: {error}\n")
    return 1


def _flush(stream: TextIO, text: str = "") -> None:
    """A stream that has gone shows here, and not again as Python exits."""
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
    sub.add_argument("--bot", type=str.lower, choices=BOTS, help="their level (default: standard)")
    sub.add_argument("--save", type=Path, metavar="FILE", help="save to a new file after each move")
    sub.add_argument("--resume", type=Path, metavar="FILE", help="go on with a saved game")
    sub.set_defaults(command=_play)

    sub = commands.add_parser("demo", parents=[rules], help="watch bots play a game")
    sub.add_argument("--bot", type=str.lower, choices=BOTS, default="standard", help="their level")
    sub.set_defaults(command=lambda options: narrate(_demo(options), {}))

    sub = commands.add_parser("moves", parents=[rules], help="list the legal moves of a hand")
    either = sub.add_mutually_exclusive_group(required=True).add_argument
    either("--position", metavar="LINE", help='a whole one, such as "Table: 4C; Hands: 9H / 2C"')
    either("--hand", help='the cards of seat 0, such as "9H 5H"')
    sub.add_argument("--table", default="", help='cards and builds, such as "4C 9[5D+4H]@1"')
    sub.add_argument("--piles", help='each side\'s, from its top, such as "AS / 7C 5H"')
    sub.add_argument("--all", action="store_true", help=f"list more than {_MAX_LISTED} moves")
    sub.set_defaults(command=_moves)

    sub = commands.add_parser("replay", help="show saved games, play by play")
    sub.add_argument("file", type=Path, metavar="FILE", help="records, or a state as JSON")
    sub.set_defaults(command=_replay)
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


def _gives_rules_or_seed(options: argparse.Namespace) -> bool:
    given = options.rules, options.royal, options.draw, options.no_sweeps, options.players
    return any(given) or options.seed is not None


def _play(options: argparse.Namespace) -> None:
    if options.resume is None:
        game = Record(cassino.new_game(_rules(options), seed=options.seed), {}, {})
        file = SaveFile(options.save)
    elif _gives_rules_or_seed(options):
        raise cassino.CassinoError("A resumed game keeps its own rules and seed.")
    else:
        game, file = resume(options.resume, options.save)
    tag = next((name for name in game.tags if name.lower() == "bots"), "Bots")
    level = options.bot or game.tags.get(tag, "standard").lower()
    if level not in BOTS:
        raise cassino.CassinoError(f"There are no {level!r} bots. Choose a level with --bot.")
    game = Record(game.state, {**game.tags, tag: level}, game.comments)
    if options.save:
        file.write(options.save, game, "Choose another name, or --resume it.")
    elif file.path and options.bot:
        file.keep(game)
    play(game, level, file)


def _demo(options: argparse.Namespace) -> Iterator[GameState]:
    yield (state := cassino.new_game(_rules(options), seed=options.seed))
    while not state.game_over:
        yield (state := move_on(state, options.bot))


def _replay(options: argparse.Namespace) -> int:
    """A damaged game is named and passed over, and makes the status 1."""
    status, gap = 0, ""
    for game in games_in(options.file):
        if isinstance(game, cassino.NotationError):
            complain(str(game))
            status = 1
            continue
        quote(gap + "\n".join(f"{name}: {text}" for name, text in game.tags.items()))
        narrate(cassino.replay(game.state), game.comments)
        gap = "\n"
    return status


def _position_of_line(options: argparse.Namespace) -> GameState:
    if _gives_rules_or_seed(options) or options.table or options.piles:
        raise cassino.CassinoError("With --position, give the rules and all the cards in its line.")
    state = cassino.read_position(options.position)
    if state.made_up & state.hands[state.to_move]:
        raise cassino.CassinoError(f"Seat {state.to_move} is to move, so name all of its cards.")
    return state


def _position_of_hand(options: argparse.Namespace) -> GameState:
    rules, hand = _rules(options), cassino.CardSet(options.hand)
    piles = [pile.strip(" -") for pile in options.piles.split("/")] if options.piles else None

    def among_hands_of(size: int) -> GameState:
        hands: list[cassino.CardSet | int] = [hand, *[size] * (rules.players - 1)]
        # Who captured last changes no move.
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
