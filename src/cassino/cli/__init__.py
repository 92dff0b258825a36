"""The ``cassino`` command: a small front end that uses only the public API."""

import argparse
import io
import os
import sys
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

import cassino
from cassino import GameState, Rules

from ._files import SaveFile, read_game
from ._playing import BOTS, bot_move, play
from ._screen import narrate

__all__ = ["main"]

_MOST_LISTED = 200
_INTERRUPTED, _PIPE_CLOSED = 130, 141  # as a shell reports SIGINT and SIGPIPE


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line.

    :param argv: The arguments; by default those of the process.
    :returns: The exit status.
    :raises SystemExit: After ``--help`` or ``--version``, and for a wrong option.
    """
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper) and stream.errors != "replace":
            stream.reconfigure(errors="replace")
    try:
        try:
            options = _parser().parse_args(argv)
            options.command(options)
        finally:
            print(end="", flush=True)  # a closed pipe shows here, and not as Python exits
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _PIPE_CLOSED
    except KeyboardInterrupt:
        return _INTERRUPTED
    except (cassino.CassinoError, OSError) as error:
        print(f"cassino: {error}", file=sys.stderr)
        return 1
    return 0


def _parser() -> argparse.ArgumentParser:
    rules = argparse.ArgumentParser(add_help=False)
    add = rules.add_argument_group("rules").add_argument
    presets = ", ".join(cassino.PRESETS)
    add("--rules", type=str.lower, choices=cassino.PRESETS, metavar="PRESET", help=presets)
    add("--royal", action="store_true", help="faces count 11, 12 and 13, and aces 1 or 14")
    add("--draw", action="store_true", help="draw a card after each play")
    add("--no-sweeps", action="store_true", help="sweeps score nothing")
    add("--players", type=int, choices=(2, 3, 4), help="the number of seats")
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
    sub.set_defaults(command=lambda options: narrate(_demo(options)))

    sub = commands.add_parser("moves", parents=[rules], help="list the legal moves of a hand")
    sub.add_argument("--hand", required=True, help='the cards of seat 0, such as "9H 5H"')
    sub.add_argument("--table", default="", help='cards and builds, such as "4C 9[5D+4H]@1"')
    sub.add_argument("--all", action="store_true", help=f"list more than {_MOST_LISTED} moves")
    sub.set_defaults(command=_moves)

    sub = commands.add_parser("replay", help="show a saved game, play by play")
    sub.add_argument("file", type=Path, metavar="FILE", help="a record, or a state as JSON")
    sub.set_defaults(command=lambda options: narrate(cassino.replay(read_game(options.file)[0])))
    return parser


def _rules(options: argparse.Namespace) -> Rules:
    rules = cassino.PRESETS[options.rules or "classic"]
    return rules.replace(
        players=options.players or rules.players,
        values=cassino.CardValues.ROYAL if options.royal else rules.values,
        draw=options.draw or rules.draw,
        scoring=rules.scoring.replace(sweep=0) if options.no_sweeps else rules.scoring,
    )


def _play(options: argparse.Namespace) -> None:
    file, level = SaveFile(options.save), None
    if options.resume is None:
        state = cassino.new_game(_rules(options), seed=options.seed)
    else:
        given = options.rules, options.royal, options.draw, options.no_sweeps, options.players
        if any(given) or options.seed is not None:
            raise cassino.CassinoError("A resumed game keeps its own rules and seed.")
        state, level = read_game(options.resume)
        file.adopt(options.resume, state, level)
    play(state, options.bot or (level if level in BOTS else "standard"), file)


def _demo(options: argparse.Namespace) -> Iterator[GameState]:
    state = cassino.new_game(_rules(options), seed=options.seed)
    yield state
    while not state.game_over:
        if state.deal_over:
            state = cassino.next_deal(state)
        else:
            state = cassino.apply(state, bot_move(state, options.bot))
        yield state


def _moves(options: argparse.Namespace) -> None:
    rules, hand = _rules(options), cassino.CardSet(options.hand)

    def among_hands_of(size: int) -> GameState:
        hands: list[cassino.CardSet | int] = [hand, *[size] * (rules.players - 1)]
        return cassino.position(hands, options.table, rules, seed=options.seed)

    try:
        state = among_hands_of(max(len(hand) - 1, 0))
    except cassino.InvalidPositionError:  # the others may need a card more, for their builds
        state = among_hands_of(len(hand))
    moves = cassino.legal_moves(state)
    for move in islice(moves, None if options.all else _MOST_LISTED):
        print(move)
    if len(moves) > _MOST_LISTED and not options.all:
        print("... (--all lists the rest)")
    print(f"{len(moves):,} legal move{'s' * (len(moves) != 1)}")
