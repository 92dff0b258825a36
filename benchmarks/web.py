"""Hold many tables at the browser table's server, and time its answers to moves.

    python -m benchmarks.web [--tables 200] [--seconds 60] [--masters 0] [--crowded 0]

Each table has two sockets, which follow their lists of games as the page does. It moves once a
second, after the `select` requests that the taps of a player would cause. A move is timed from its
sending to its acknowledgement, which follows its saving. The players all run in this process, so
their own delays count against the server.
"""

import argparse
import asyncio
import contextlib
import itertools
import json
import os
import random
import statistics
import sys
import tempfile
import time

from websockets.asyncio.client import connect

import cassino
from examples.web.game import new_secret
from tests.web.harness import ANN, PATIENCE, Server, crowded, find_move


class Player:
    """One browser."""

    def __init__(self, socket, token):
        self.socket, self.token = socket, token
        self.view = None
        self._ids = itertools.count()

    async def receive(self):
        message = json.loads(await asyncio.wait_for(self.socket.recv(), PATIENCE))
        if message["type"] == "table":
            self.view = message["view"]
        elif message["type"] == "refused":
            raise RuntimeError(f"The server refused a request: {message['message']}")
        return message

    async def next_picture(self):
        while (await self.receive())["type"] != "table":
            pass

    async def ask(self, **request):
        request["id"] = next(self._ids)
        await self.socket.send(json.dumps(request))
        while (answer := await self.receive()).get("id") != request["id"]:
            pass
        return answer

    async def create(self, opponent):
        request = {"token": self.token, "name": "", "opponent": opponent, "options": {}}
        answer = await self.ask(type="create", nonce=new_secret(), **request)
        await self.ask(type="open", token=self.token, table=answer["table"])
        return answer["table"]

    async def move(self, rng):
        """Choose a move and play it. Returns the milliseconds that its answer took."""
        search = find_move(self.view, rng)
        try:
            request = next(search)
            while True:
                request = search.send((await self.ask(**request))["selection"])
        except StopIteration as found:
            move = found.value
        turn = [self.view["deal_number"], len(self.view["log"])]
        sent = time.perf_counter()
        await self.ask(type="play", turn=turn, move=move)
        return 1000 * (time.perf_counter() - sent)


class Friends:
    """Two players at a table."""

    def __init__(self, host, guest, rng):
        self.host, self.guest, self.rng = host, guest, rng

    async def start(self):
        table = await self.host.create("friend")
        await self.guest.ask(type="join", token=self.guest.token, name="", table=table)
        await self.host.ask(type="ping")

    async def move(self):
        if self.host.view["game_over"]:
            await self.start()
        elif self.host.view["deal_over"]:
            await self.host.ask(type="deal", after=self.host.view["deal_number"])
            await self.guest.next_picture()
        players = (self.host, self.guest)
        seat = self.host.view["to_move"]
        milliseconds = await players[seat].move(self.rng)
        await players[1 - seat].next_picture()
        return milliseconds

    async def warm_up(self):
        """Go some way into a game, so that the tables are not all at the first play."""
        await self.start()
        for _ in range(self.rng.randrange(60)):
            await self.move()

    async def move_each_second(self, seconds):
        start, times = time.perf_counter() + self.rng.random(), []
        for second in range(seconds):
            await asyncio.sleep(start + second - time.perf_counter())
            times.append(await self.move())
        return times


async def keep_master_thinking(player, rng):
    while True:
        await player.create("Master")
        while not player.view["deal_over"]:
            await (player.move(rng) if player.view["to_move"] == 0 else player.receive())


async def keep_selecting(player, table, rng):
    await player.ask(type="open", token=ANN, table=table)
    while True:
        await player.ask(type="select", card="AS", targets=rng.sample(player.view["loose"], 3))


async def measure(server, crowded_tables, arguments):
    async with contextlib.AsyncExitStack() as sockets:

        async def arrive():
            opening = connect(
                server.socket_url, origin=server.url, proxy=None, open_timeout=PATIENCE
            )
            socket = await sockets.enter_async_context(opening)
            player = Player(socket, json.loads(await socket.recv())["token"])
            await player.ask(type="games", token=player.token)
            return player

        tables = [
            Friends(await arrive(), await arrive(), random.Random(number))
            for number in range(arguments.tables)
        ]
        await asyncio.gather(*(table.warm_up() for table in tables))

        rng = random.Random(0)
        burdens = [keep_master_thinking(await arrive(), rng) for _ in range(arguments.masters)]
        burdens += [keep_selecting(await arrive(), table, rng) for table in crowded_tables]
        tasks = list(map(asyncio.create_task, burdens))
        start = time.perf_counter()
        times = await asyncio.gather(
            *(table.move_each_second(arguments.seconds) for table in tables)
        )
        elapsed = time.perf_counter() - start
        for task in tasks:
            if not task.cancel():
                task.result()  # it has failed, so the load was not as stated
        return sorted(itertools.chain(*times)), elapsed


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--tables", type=int, default=200)
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument(
        "--masters", type=int, default=0, help="add tables where Master never rests"
    )
    parser.add_argument(
        "--crowded",
        type=int,
        default=0,
        help="add Royal tables of 50 cards, selecting without rest",
    )
    arguments = parser.parse_args()
    if min(arguments.tables, arguments.seconds) < 1:
        parser.error("there must be at least one table and one second")
    if hasattr(os, "getloadavg"):
        print(f"Load before the run: {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")

    with tempfile.TemporaryDirectory() as folder:
        # The limit is lifted for the warm-up and the added tables, which do not pause.
        server = Server(folder, "--rate", "100000")
        crowded_tables = [server.stage(crowded(cassino.ROYAL)) for _ in range(arguments.crowded)]
        try:
            times, elapsed = asyncio.run(measure(server.start(), crowded_tables, arguments))
        finally:
            server.kill()
            sys.stderr.write(server.errors.read_text())

    print(f"{arguments.tables} tables: {len(times)} moves in {elapsed:.1f} s")
    print(
        f"Answered in: median {statistics.median(times):.1f} ms, "
        f"99th percentile {times[len(times) * 99 // 100]:.1f} ms, slowest {times[-1]:.1f} ms"
    )


if __name__ == "__main__":
    main()
