"""Measure each bot against the one below it, and its time for a move.

    python benchmarks/ladder.py                   # everything: about three hours of one core
    python benchmarks/ladder.py classic crowded   # some parts
    python benchmarks/ladder.py laisto --bots Expert Standard

It prints Markdown, a row at a time. Times are CPU time, so other work disturbs them little.
"""

import argparse
import random
import re
import time
from collections.abc import Iterator
from itertools import product

import cassino
from cassino import Bonus, GameState, Move, Pack, PlayerView, Rules, Suit
from cassino.bots import Bot, Easy, Expert, Master, Standard, play_match, random_move

FIRST_SEED = 2_000_000  # no bot was tuned on the seeds from here on
DIAMOND = Rules(pack=Pack.FORTY, hand_size=3, target=11).replace(
    most_cards=1,
    most_spades=0,
    big_cassino=0,
    little_cassino=0,
    ace=0,
    bonuses=[
        Bonus([card for card in Pack.FORTY.cards if card.suit is Suit.DIAMONDS], 1, most=True),
        Bonus("7D", 1),
        *(Bonus([rank + suit for suit in "CDHS"], 2) for rank in "76A"),
    ],
)
RULES = {
    **cassino.PRESETS,
    "at_once": Rules(finish=cassino.Finish.AT_ONCE),
    "five": Rules(players=5),
    "forty": Rules(pack=Pack.FORTY, hand_size=3),
    "choice": cassino.DANISH.replace(values=cassino.CardValues.CHOICE),
    "diamond": DIAMOND,
    "south_african_partners": cassino.SOUTH_AFRICAN.replace(players=4, partnerships=True),
}
VARIANTS = ["royal", "draw", "simple", "partnership", "finnish"]
VARIANTS += ["laisto", "norwegian", "danish", "dominican", "at_once"]
VARIANTS += ["five", "forty", "south_african", "south_african_partners", "choice", "diamond"]
BOTS = [Easy(), Standard(), Expert(), Master()]
EASY, STANDARD, EXPERT, MASTER = BOTS
PAIRS = [(EASY, random_move), (STANDARD, EASY), (EXPERT, STANDARD), (MASTER, EXPERT)]
# Of each quick pair, and of Master. Where the levels lie close, it takes more to tell them apart.
GAMES = {
    "classic": (1000, 400),
    "diamond": (200, 160),
    "five": (2000, 120),
    "forty": (2000, 400),
    "south_african_partners": (200, 200),
}
USUAL_GAMES = 200, 40


class Timed:
    """A bot that notes the CPU time of each of its moves."""

    def __init__(self, bot: Bot) -> None:
        self.bot = bot
        self.times: list[float] = []

    def __call__(self, view: PlayerView, rng: random.Random) -> Move:
        start = time.process_time()
        move = self.bot(view, rng)
        self.times.append(time.process_time() - start)
        return move


def name(bot: Bot) -> str:
    return "random" if bot is random_move else type(bot).__name__


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def head(*cells: str) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))


def ladder(preset: str, bots: list[Bot], scale: float) -> None:
    head(preset, "Games", "Deals", "Wins", "Lead, points a deal", "Mean move", "Longest")
    rules = RULES[preset]
    quick_games, master_games = GAMES.get(preset, USUAL_GAMES)
    for bot, opponent in PAIRS:
        if bot in bots:
            games = master_games if bot is MASTER else quick_games
            timed = Timed(bot)
            seeds = range(FIRST_SEED, FIRST_SEED + max(1, round(games * scale / rules.side_count)))
            result = play_match([timed, *[opponent] * (rules.side_count - 1)], rules, seeds=seeds)
            row(
                f"{name(bot)} against {name(opponent)}",
                result.games,
                result.deals,
                f"{result.win_rates[0]:.1%}",
                f"{result.margins[0]:+.2f}",
                f"{1000 * sum(timed.times) / len(timed.times):.2f} ms",
                f"{1000 * max(timed.times):.0f} ms",
            )


def trailed(rules: Rules, seed: int, bot: Bot | None = None) -> Iterator[GameState]:
    """A deal in which everyone trails, but for any bot in the first seat."""
    state, rng = cassino.new_game(rules, seed=seed), random.Random(seed)
    while not state.deal_over:
        if bot is None or state.to_move == 0:
            yield state
        if bot is not None and state.to_move == 0:
            move = bot(cassino.player_view(state, 0), rng)
        else:
            move = cassino.legal_moves(state, kind=cassino.Trail).choice(rng)
        state = cassino.apply(state, move)


def composed(rules: Rules, seed: int) -> Iterator[GameState]:
    """Full tables at the end of a deal, and long hands."""
    deck = random.Random(seed).sample(cassino.DECK, 52)
    for held, loose in product([1, 2, 4, 6, 10, 16], [12, 16, 20, 30, 40, 44, 50]):
        if held * rules.players + loose <= len(deck):
            yield cassino.position(
                [held] * rules.players, deck[:loose], rules, seed=seed, rest_unseen=False
            )


def built_up(seed: int) -> Iterator[GameState]:
    """Eight builds, as many as two hands can answer for, among more and more loose cards."""
    hands = ["7S 8S 9S TS", "7H 8H 9H TH"]
    builds = "7[6C+AC]@0 8[6D+2C]@0 9[6H+3C]@0 10[6S+4C]@0"
    builds += " 7[5C+2D]@1 8[5D+3D]@1 9[5H+4D]@1 10[9C+AD]@1"
    used = re.findall("[2-9ATJQK][CDHS]", " ".join([*hands, builds]))
    rest = list(cassino.CardSet(cassino.DECK) - used)
    random.Random(seed).shuffle(rest)
    for loose, stock in product([0, 2, 4, 8, 12, 20], [0, 8]):
        table = " ".join([builds, *map(str, rest[:loose])])
        yield cassino.position(hands, table, stock=stock, seed=seed, rest_unseen=False)


def crowded(bots: list[Bot], scale: float) -> None:
    head("Longest move", "One seat only trails", "All have trailed", "Composed", "Eight builds")
    seeds = range(FIRST_SEED, FIRST_SEED + max(1, round(3 * scale)))
    for bot in bots:
        longest = []
        for states in (
            (state for seed in seeds for state in trailed(cassino.CLASSIC, seed, bot)),
            (state for seed in seeds for state in trailed(cassino.CLASSIC, seed)),
            (state for seed in seeds for state in composed(cassino.CLASSIC, seed)),
            (state for seed in seeds for state in built_up(seed)),
        ):
            timed = Timed(bot)
            for state in states:
                view = cassino.player_view(state, state.to_move)
                cassino.check_move(state, timed(view, random.Random(0)))
            longest.append(f"{1000 * max(timed.times):.0f} ms")
        row(name(bot), *longest)


def by_hand_size(bots: list[Bot], scale: float) -> None:
    """The bot plays a deal in the first seat, with Standard in the others."""
    sizes = [1, 2, 6, 8, 10, 12, 16]
    head("Longest move, by size of hand", *map(str, sizes))
    seeds = range(FIRST_SEED, FIRST_SEED + max(1, round(scale)))
    for bot in bots:
        longest = []
        for size in sizes:
            timed = Timed(bot)
            for players, draw, seed in product([2, 3], [False, True], seeds):
                rules = Rules(players=players, draw=draw, hand_size=size)
                state, rng = cassino.new_game(rules, seed=seed), random.Random(seed)
                while not state.deal_over:
                    mover = STANDARD if state.to_move else timed
                    state = cassino.apply(
                        state, mover(cassino.player_view(state, state.to_move), rng)
                    )
            longest.append(f"{1000 * max(timed.times):.0f} ms")
        row(name(bot), *longest)


def main() -> None:
    parts = ["classic", *VARIANTS, "crowded", "hands"]
    others = [part for part in parts if part not in cassino.PRESETS]
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("parts", nargs="*", default=parts, help=f"presets, or {', '.join(others)}")
    names = list(map(name, BOTS))
    parser.add_argument("--bots", nargs="+", choices=names, default=names, help="those to measure")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the number of games")
    args = parser.parse_args()
    if unknown := [part for part in args.parts if part not in (*RULES, *others)]:
        parser.error(f"{unknown[0]} is not a preset, nor one of {', '.join(others)}")
    bots = [bot for bot in BOTS if name(bot) in args.bots]
    for part in args.parts:
        if part == "crowded":
            crowded(bots, args.scale)
        elif part == "hands":
            by_hand_size(bots, args.scale)
        else:
            ladder(part, bots, args.scale)


if __name__ == "__main__":
    main()
