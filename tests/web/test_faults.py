"""Connections drop, messages come twice, and processes die."""

import asyncio
import random
import signal
import subprocess
import sys

import psutil
import pytest

import cassino
from examples.web import messages
from examples.web.app import create_app
from examples.web.settings import Settings
from examples.web.store import Store
from examples.web.workers import in_background

from .client import eventually, two_friends
from .harness import ANN, BOB, PATIENCE, ROOT, crowded
from .test_starting import run_sql

on_posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


def test_a_move_sent_twice_is_played_once(server, connect):
    host, guest, _ = two_friends(connect, server)
    request = {"type": "play", "turn": host.turn, "move": host.trail()}
    host.send(**request)
    host.do(**request)
    guest.move(random.Random(0))
    host.do(**request)
    assert [play["seat"] for play in host.view["log"]] == [0, 1]
    assert guest.ask(**request)["code"] == "stale"


def test_a_move_whose_answer_was_lost_can_be_sent_again(server, connect):
    host, guest, table = two_friends(connect, server)
    request = {"type": "play", "turn": host.turn, "move": host.trail()}
    host.send(**request)
    guest.wait_until(lambda: guest.turn == [1, 1])
    host.close()
    again = connect(server, host.token).sit(table)
    again.do(**request)
    assert again.view["log"] == guest.catch_up().view["log"]
    assert again.turn == [1, 1]


def test_of_two_tabs_that_move_at_once_one_is_refused(server, connect):
    host, _, table = two_friends(connect, server)
    tabs = [host, connect(server, host.token).sit(table)]
    for tab, card in zip(tabs, host.view["hand"], strict=False):
        tab.send(type="play", turn=[1, 0], move=cassino.to_dict(cassino.Trail(card)))
    assert {tab.answer().get("code") for tab in tabs} == {None, "stale"}
    assert tabs[0].catch_up().view == tabs[1].catch_up().view
    assert host.turn == [1, 1]


def test_a_player_has_left_once_their_last_tab_has(server, connect):
    host, guest, table = two_friends(connect, server)
    tab = connect(server, guest.token).sit(table)
    guest.do(type="leave")
    assert host.catch_up().table["players"][1]["present"]
    tab.close()
    host.wait_until(lambda: not host.table["players"][1]["present"])
    guest.sit(table)
    assert host.catch_up().table["players"][1]["present"]


def test_a_killed_server_loses_no_acknowledged_move(own_server, connect):
    rng = random.Random(0)
    host, guest, table = two_friends(connect, own_server.start())
    for player in [host, guest] * 5:
        turn, move = player.catch_up().turn, player.move(rng)
    own_server.kill()

    own_server.start()
    returned = [connect(own_server, player.token) for player in (host, guest)]
    for player in returned:
        player.send(type="open", token=player.token, table=table)
    for player in returned:
        player.answer()
    assert '"left"' not in "".join(returned[0].heard + returned[1].heard)
    returned[1].do(type="play", turn=turn, move=move)
    assert returned[1].view == guest.view
    returned[0].move(rng)
    assert returned[1].catch_up().turn == [1, 11]


def test_an_old_game_is_removed_only_to_make_room(own_server, connect):
    occupied, oldest, old = (own_server.stage(cassino.new_game(seed=1)) for _ in range(3))
    run_sql(own_server.database, f"UPDATE uptime SET seconds = {8 * 24 * 60 * 60}")
    own_server.options += ("--max-games", "4")
    ann, newcomer = connect(own_server.start(), ANN).sit(occupied), connect(own_server)
    newcomer.create("Easy")
    newcomer.do(type="seek", token=newcomer.token, name="", options={})
    assert set(ann.games()) == {occupied, oldest, old}
    newcomer.create("Easy")
    assert set(ann.games()) == {occupied, old}
    newcomer.create("Easy")
    assert newcomer.create("Easy")["code"] == "server_full"
    assert (list(ann.games()), len(newcomer.games())) == ([occupied], 3)
    assert ann.open(oldest)["code"] == "no_table"


@pytest.mark.slow
def test_a_game_that_somebody_is_at_is_never_removed(own_server, connect):
    own_server.options += ("--max-games", "2")
    own_server.patch("import examples.web.settings as s; s.Settings.keep_seconds = 0")
    player, reader, newcomer = (connect(own_server.start()), *map(connect, [own_server] * 2))
    invitation = player.create("friend")["table"]
    reader.open(invitation)
    player.sit(player.create("Easy")["table"])
    assert newcomer.create("Easy")["code"] == "server_full"
    reader.do(type="leave")
    assert newcomer.create("Easy")["type"] == "ok"
    assert reader.open(invitation)["code"] == "no_table"


def workers_of(server):
    return psutil.Process(server.process.pid).children()


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture
def freeze():
    """Stop the server's idle workers, so that the next job given to one takes for ever."""
    frozen = []

    def freeze(server):
        frozen.extend(workers_of(server))
        assert frozen
        for worker in frozen:
            worker.suspend()
        return frozen

    yield freeze
    for worker in frozen:
        if not has_ended(worker):
            worker.kill()


@on_posix
def test_a_thinking_bot_stalls_nobody_and_outlives_its_worker(own_server, connect, freeze):
    tables = [own_server.stage(cassino.new_game(seed=1), "Easy") for _ in range(2)]
    own_server.start()
    stuck, other = (connect(own_server, ANN).sit(table) for table in tables)
    [worker] = freeze(own_server)
    stuck.play(stuck.trail())
    for _ in range(3):
        other.move(random.Random(0))
    assert stuck.catch_up().turn == [1, 1]

    worker.kill()
    stuck.wait_until(lambda: stuck.turn == [1, 2])
    assert own_server.errors.read_text() == ""


# The watcher of child processes comes too late for a dead worker, as it can on a busy machine.
LATE_WATCHER = """
import asyncio, contextlib, os, time
from examples.web import workers

def late(pid, options, waitpid=os.waitpid):
    with contextlib.suppress(ChildProcessError):
        while not replaced:
            os.waitid(os.P_PID, pid, os.WEXITED | os.WNOWAIT | os.WNOHANG)
            time.sleep(0.01)
    return waitpid(pid, options)

async def main():
    global replaced
    worker = await workers.run("", os.getpid)
    os.kill(worker, 9)
    os.waitid(os.P_PID, worker, os.WEXITED | os.WNOWAIT)
    assert await workers.run("", os.getpid) != worker
    replaced = True

os.waitpid, replaced = late, False
asyncio.run(main())
"""


@pytest.mark.skipif(
    sys.platform != "linux" or sys.version_info >= (3, 12), reason="needs the threaded watcher"
)
def test_a_dead_worker_is_replaced_quietly_whoever_collects_its_status():
    command = [sys.executable, "-c", LATE_WATCHER]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=PATIENCE)
    assert (run.returncode, run.stderr) == (0, "")


@on_posix
def test_a_crowded_table_stalls_nobody(own_server, connect, freeze):
    state = crowded(cassino.ROYAL)
    tables = own_server.stage(state), own_server.stage(cassino.new_game(seed=1), "Easy")
    own_server.start()
    stuck, other = (connect(own_server, ANN).sit(table) for table in tables)
    [worker] = freeze(own_server)
    stuck.send(type="select", card="AS", targets=["KS"])
    for _ in range(3):
        other.move(random.Random(0))
    assert [stuck.receive() for _ in range(2)] == [{"type": "working"}] * 2

    worker.resume()
    assert stuck.answer()["selection"] == messages.selection(cassino.select(state, "AS", "KS"))


@on_posix
def test_a_selection_is_dropped_if_the_game_moves_on_meanwhile(own_server, connect, freeze):
    table = own_server.stage(crowded(cassino.CLASSIC))
    own_server.start()
    host, guest = (connect(own_server, token).sit(table) for token in (ANN, BOB))
    [worker] = freeze(own_server)
    guest.send(type="select", card=guest.view["hand"][0], targets=[])
    connect(own_server).catch_up()  # by when the server has handed that to the frozen worker
    host.play(host.trail())
    worker.resume()
    assert guest.answer()["code"] == "stale"


@on_posix
@pytest.mark.slow
def test_a_game_that_ends_while_the_list_is_made_is_left_out(own_server, connect, freeze):
    unloaded, ending = (own_server.stage(cassino.new_game(seed=1)) for _ in range(2))
    player, tab = connect(own_server.start(), ANN).sit(ending), connect(own_server, ANN)
    [worker] = freeze(own_server)
    tab.send(type="games", token=ANN)
    connect(own_server).games()  # by when the server waits for the frozen worker to load a game
    player.quit(ending)
    worker.resume()
    assert [game["table"] for game in tab.answer()["games"]] == [unloaded]


@on_posix
@pytest.mark.parametrize("ending", ["SIGKILL", "SIGINT"])
def test_workers_end_quietly_with_the_server(own_server, connect, ending):
    state = cassino.apply(cassino.new_game(deck=cassino.DECK), cassino.Trail("AS"))
    table = own_server.stage(state, "Master")
    connect(own_server.start(), ANN).sit(table)
    workers = workers_of(own_server)
    assert workers
    own_server.process.send_signal(getattr(signal, ending))
    own_server.process.wait(PATIENCE)
    eventually(lambda: all(map(has_ended, workers)))
    assert own_server.errors.read_text() == ""


def test_work_in_the_background_is_stopped_before_the_database_closes(tmp_path):
    store = Store(tmp_path / "games.sqlite3")
    app = create_app(Settings(), store)

    async def use_the_database():
        while True:
            await store.count()

    async def start_and_stop():
        async with app.router.lifespan_context(app):
            task = in_background(use_the_database())
            await asyncio.sleep(0)
        return task.cancelled()

    assert asyncio.run(start_and_stop())


@on_posix
def test_a_worker_in_the_middle_of_a_job_does_not_outlive_a_killed_server(tmp_path):
    started = tmp_path / "started"
    job = f"open({str(started)!r}, 'w').close(); import time; time.sleep({2 * PATIENCE})"
    code = f"import asyncio, examples.web.workers as w; asyncio.run(w.run('', exec, {job!r}))"
    with subprocess.Popen([sys.executable, "-c", code], cwd=ROOT) as server:
        try:
            eventually(started.exists)
            [worker] = psutil.Process(server.pid).children()
        finally:
            server.kill()
    eventually(lambda: has_ended(worker))
