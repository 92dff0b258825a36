"""A player who talks to the server over the socket, as the page does."""

import contextlib
import json
import time

from websockets.sync.client import connect

import cassino
from examples.web.game import new_secret

from .harness import PATIENCE, find_move


class Client:
    def __init__(self, server, token=None):
        self._exit = contextlib.ExitStack()
        self.socket = self._exit.enter_context(
            connect(
                server.socket_url,
                origin=server.url,
                proxy=None,
                open_timeout=PATIENCE,
                max_queue=None,
            )
        )
        self.heard = []
        self.table = None
        self.listed = {}
        self._requests = 0
        welcome = self.receive()
        self.token = token or welcome["token"]

    @property
    def view(self):
        return self.table["view"]

    @property
    def turn(self):
        return [self.view["deal_number"], len(self.view["log"])]

    def receive(self):
        self.heard.append(self.socket.recv(PATIENCE))
        message = json.loads(self.heard[-1])
        if message["type"] == "table":
            self.table = message
        elif message["type"] == "listed":
            self.listed[message["game"]["table"]] = message["game"]
        return message

    def receive_until(self, condition):
        while not condition(message := self.receive()):
            pass
        return message

    def wait_until(self, condition):
        while not condition():
            self.receive()

    def send(self, **request):
        self._requests += 1
        self.socket.send(json.dumps({"id": self._requests, **request}))

    def answer(self):
        return self.receive_until(lambda message: message.get("id") == self._requests)

    def ask(self, **request):
        self.send(**request)
        return self.answer()

    def do(self, **request):
        answer = self.ask(**request)
        assert answer["type"] == "ok", answer
        return answer

    def catch_up(self):
        """Answers come in order, so this reads all that the server has said so far."""
        self.do(type="ping")
        return self

    def create(self, opponent, name="", **options):
        request = {"token": self.token, "name": name, "opponent": opponent, "options": options}
        return self.ask(type="create", nonce=new_secret(), **request)

    def open(self, table):
        return self.ask(type="open", token=self.token, table=table)

    def join(self, table, name=""):
        return self.ask(type="join", token=self.token, name=name, table=table)

    def quit(self, table, what="game"):
        return self.ask(type="quit", token=self.token, table=table, what=what)

    def games(self):
        """The status of each game in the player's list."""
        games = self.do(type="games", token=self.token)["games"]
        self.listed = {game["table"]: game for game in games}
        return {game["table"]: game["status"] for game in games}

    def sit(self, table):
        assert self.open(table) == {"type": "ok", "id": self._requests}
        return self

    def choose(self, rng):
        search = find_move(self.view, rng)
        try:
            request = next(search)
            while True:
                request = search.send(self.do(**request)["selection"])
        except StopIteration as found:
            return found.value

    def play(self, move):
        return self.ask(type="play", turn=self.turn, move=move)

    def move(self, rng):
        """Wait for the turn, and play."""
        self.wait_until(lambda: self.view["to_move"] == self.view["seat"])
        move = self.choose(rng)
        self.do(type="play", turn=self.turn, move=move)
        return move

    def trail(self):
        """The move that trails the lowest card."""
        return cassino.to_dict(cassino.Trail(self.view["hand"][0]))

    def close(self):
        self._exit.close()


def two_friends(connect, server, **options):
    host, guest = connect(server), connect(server)
    table = host.create("friend", "Ann", **options)["table"]
    host.sit(table)
    assert guest.join(table, "Bob")["type"] == "ok"
    return host.catch_up(), guest, table


def eventually(condition):
    """Wait for something of which the server sends no word."""
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result
