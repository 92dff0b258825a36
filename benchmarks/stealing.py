"""The slowest single calls with stealing, over a search of crowded tables beside deep piles."""

import contextlib
import gc
import random
from collections.abc import Iterator
from functools import partial

import cassino
from cassino import SOUTH_AFRICAN, Capture, CardValues, GameState, InvalidPositionError, Pack, Rules

from .crowded import Call, cold_seconds

TABLES = 60  # at random, for each of the rules
CLIMBS = 60  # changes that are then tried on the slowest
ALONE = SOUTH_AFRICAN.replace(players=4)
RULES = {
    "SOUTH_AFRICAN": SOUTH_AFRICAN,
    "four, as partners": ALONE.replace(partnerships=True),
    "four, alone": ALONE,
    "two, Royal, 52 cards": SOUTH_AFRICAN.replace(values=CardValues.ROYAL, pack=Pack.FULL),
    "two, Nordic, 52 cards": SOUTH_AFRICAN.replace(values=CardValues.NORDIC, pack=Pack.FULL),
    "two, Choice, 52 cards": SOUTH_AFRICAN.replace(values=CardValues.CHOICE, pack=Pack.FULL),
    "six, Nordic, 52 cards": Rules(players=6, values=CardValues.NORDIC, stealing=True),
}

Layout = tuple[list[cassino.Card], int, int]  # the pack in order, and sizes of hand and piles


def random_layout(rules: Rules, rng: random.Random) -> Layout:
    """High piles leave the low cards to the table, which makes the most groups."""
    bias = rng.choice([-0.1, 0, 0, 0.1])
    pack = sorted(rules.pack.cards, key=lambda card: rng.random() - bias * card.rank.value)
    highest = max(pack, key=lambda card: (rules.capture_values(card), rng.random()))
    pack.remove(highest)
    hand = rng.choice([1, 2, 2, 3, 4, 10 // (rules.players - 1)])
    return [highest, *pack], hand, rng.randint(1, 20 // rules.side_count)


def changed(layout: Layout, rng: random.Random) -> Layout:
    pack, hand, depth = [*layout[0]], *layout[1:]
    for _ in range(2):
        one, other = rng.randrange(1, len(pack)), rng.randrange(1, len(pack))
        pack[one], pack[other] = pack[other], pack[one]
    return pack, hand, max(1, depth + rng.choice([-1, 0, 0, 1]))


def compose(rules: Rules, layout: Layout) -> GameState:
    pack, hand, depth = layout
    cards = iter(pack)
    sizes = [hand, *[hand - 1] * (rules.players - 1), 0, *[depth] * (rules.side_count - 1)]
    places = [[card for _, card in zip(range(size), cards, strict=False)] for size in sizes]
    hands, piles = places[: rules.players], places[rules.players :]
    return cassino.position(hands, cards, rules, piles=piles, last_capturer=0)


def calls(state: GameState, rng: random.Random) -> Iterator[tuple[str, Call]]:
    moves, card = cassino.legal_moves(state), max(state.hands[0])
    yield "select", partial(cassino.select, state, card)
    for move in (moves[-1], moves.choice(rng)):
        yield "apply", partial(cassino.apply, state, move)
        for _ in range(5):
            swapped = rng.sample(list(state.loose), min(2, len(state.loose)))
            tried = Capture(move.card, move.targets ^ swapped)
            yield "in", lambda tried=tried: tried in cassino.legal_moves(state)


def seconds_for_len(state: GameState) -> float | None:
    """None if the table is past the limit."""
    with contextlib.suppress(InvalidPositionError):
        return cold_seconds(lambda: len(cassino.legal_moves(state)))
    return None


def report() -> None:
    gc.collect()
    gc.freeze()
    names = "len", "select", "apply", "in"
    print(f"{'Slowest, in ms of CPU':<24}{''.join(f'{name:>8}' for name in names)}  refused")
    for title, rules in RULES.items():
        rng, timed, refused = random.Random(title), [], []
        for nth in range(TABLES + CLIMBS):
            slowest = max(timed, key=lambda pair: pair[0], default=None)
            layout = changed(slowest[1], rng) if nth >= TABLES else random_layout(rules, rng)
            if (seconds := seconds_for_len(state := compose(rules, layout))) is None:
                refused.append(len(state.loose))
            else:
                timed.append((seconds, layout))
        timed.sort(key=lambda pair: -pair[0])
        worst = dict.fromkeys(names, 0.0) | {"len": timed[0][0]}
        for _, layout in timed[:12:3]:
            for name, call in calls(compose(rules, layout), rng):
                worst[name] = max(worst[name], cold_seconds(call))
        smallest = f", from {min(refused)} loose cards" if refused else ""
        row = "".join(f"{1000 * seconds:>8.0f}" for seconds in worst.values())
        print(f"{title:<24}{row}  {len(refused)} of {TABLES + CLIMBS}{smallest}", flush=True)
