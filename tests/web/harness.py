"""A real server in a process of its own, and a way to find moves. The benchmark uses them too."""

import asyncio
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import cassino
from examples.web.game import Game, Player, key_of, new_secret
from examples.web.store import Store

ROOT = Path(__file__).parents[2]
COMMAND = [sys.executable, "-m", "examples.web"]
PATIENCE = 60  # seconds; only a failure waits this long
ANN, BOB = "a" * 32, "b" * 32  # the tokens for staged games


class Staged(NamedTuple):
    table: str
    tokens: tuple[str, str]


class Server:
    """`python -m examples.web` on a free port of the loopback, which it keeps when restarted."""

    def __init__(self, folder, *options):
        self.database = Path(folder) / "games.sqlite3"
        self.errors = Path(folder) / "errors.txt"
        self.command = COMMAND
        self.options = options
        self.port = 0
        self.process = None

    @classmethod
    def sharing(cls, folder, games, *options):
        """For a fixture: a server with these games, each between players of its own."""
        server = cls(folder, *options)
        server.staged = {}
        for name, game in games.items():
            tokens = new_secret(), new_secret()
            server.staged[name] = Staged(server.stage(tokens=tokens, **game), tokens)
        yield server.start()
        server.kill()
        assert server.errors.read_text() == ""

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def socket_url(self):
        return f"ws://127.0.0.1:{self.port}/ws"

    def start(self):
        command = [*self.command, "--port", str(self.port), "--database", self.database]
        command += self.options
        with self.errors.open("a") as errors:
            self.process = subprocess.Popen(
                command, cwd=ROOT, stdout=subprocess.PIPE, stderr=errors, text=True
            )
        with self.process.stdout as output:
            address = re.search(r"http://127\.0\.0\.1:(\d+)", output.readline())
        assert address, self.errors.read_text()
        self.port = int(address[1])
        return self

    def patch(self, code):
        """Have the server run this code before it starts."""
        start = "from examples.web.server import main; main()"
        self.command = [sys.executable, "-c", f"{code}; {start}"]
        return self

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def stage(self, state, bot=None, tokens=(ANN, BOB), names=("Ann", "Bob")):
        """Before the start, put a game between Ann and Bob (or a bot) into the database."""
        host, guest = map(Player, names, map(key_of, tokens))
        game = Game(new_secret(), (host, Player(bot) if bot else guest), state)

        async def save():
            store = Store(self.database)
            await store.add(game)
            await store.close()

        # Playwright has an event loop running in this thread.
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, save()).result()
        return game.id


def dealt(top, rules=cassino.CLASSIC):
    """A game whose deck starts with Ann's hand, Bob's hand and the table."""
    rest = cassino.CardSet(cassino.DECK) - top
    return cassino.new_game(rules, seed=1, deck=[*top.split(), *rest])


def played_out(state):
    """The end of a game in which both take all that they can, and never build."""
    while not state.game_over:
        if state.deal_over:
            state = cassino.next_deal(state)
        moves = [move for move in cassino.legal_moves(state) if not isinstance(move, cassino.Build)]
        state = cassino.apply(state, max(moves, key=lambda move: (len(move.targets), str(move))))
    return state


FINISHED = played_out(cassino.new_game(seed=1))


def before_the_end(state):
    """The game as it was before its last play."""
    return list(cassino.replay(state))[-2]


def crowded(rules, plays=46):
    """A game in which both players have only trailed, and Ann's last card is the ace of spades."""
    last_hands = "3D 2S 2H AS 3C 2D 2C AC"
    rest = sorted(cassino.CardSet(cassino.DECK) - last_hands, reverse=True)
    state = cassino.new_game(rules, deck=[*rest, *last_hands.split()])
    for _ in range(plays):
        state = cassino.apply(state, cassino.Trail(max(state.hands[state.to_move])))
    return state


def find_move(view, rng):
    """Tap cards at random as a player would, until there is a move.

    A generator that yields `select` requests, is sent the selections, and returns the move.
    """
    for card in rng.sample(view["hand"], len(view["hand"])):
        targets = []
        while True:
            selection = yield {"type": "select", "card": card, "targets": targets}
            if selection["moves"] and (targets or not selection["addable"]):
                return rng.choice(selection["moves"])
            if not selection["addable"]:
                break
            targets = [*targets, rng.choice(selection["addable"])]
    raise AssertionError(f"no card of {view['hand']} has a move")
