"""Long computations, in other processes: a thread would hold the GIL against the event loop.

anyio starts a process whenever none is idle, so a short job need not wait for a long one. Each
kind of job has a lane of its own with a limit, so that a flood of one kind holds up no other.
"""

import asyncio
import functools
import logging
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Coroutine
from typing import TypeVar

import anyio
import anyio.to_process

import cassino

T = TypeVar("T")

PROCESSES_IN_A_LANE = 4
SECONDS_FOR_A_JOB = 60
# With up to this many cards on the table, checking or selecting takes a few milliseconds at most.
UNCROWDED = 10

# The event loop holds tasks only weakly.
_tasks: set[asyncio.Task[None]] = set()

if sys.version_info < (3, 13):
    # anyio kills a worker that has died. Here `kill` also collects the exit status, and if asyncio
    # comes second for it, it warns that it must report 255 instead. Nothing reads that status.
    logging.getLogger("asyncio").addFilter(lambda line: "returncode 255" not in line.getMessage())


def in_background(work: Coroutine[object, object, None]) -> asyncio.Task[None]:
    task = asyncio.create_task(work)
    _tasks.add(task)
    task.add_done_callback(_tasks.discard)
    return task


async def stop_background_work() -> None:
    while _tasks:
        for task in _tasks:
            task.cancel()
        await asyncio.wait(_tasks)


def is_crowded(state: cassino.GameState | cassino.PlayerView) -> bool:
    return len(state.loose) + len(state.builds) > UNCROWDED


async def run(lane: str, function: Callable[..., T], *arguments: object) -> T:
    """Call a function in a worker. If that one dies, another gets a second try."""
    job = functools.partial(_work, os.getpid(), function, *arguments)
    async with _lane(lane):
        try:
            return await _run_once(job)
        except anyio.BrokenWorkerProcess:
            return await _run_once(job)


async def run_if_crowded(
    state: cassino.GameState | cassino.PlayerView, function: Callable[..., T], *arguments: object
) -> T:
    """Call `function(state, *arguments)`: at once on an ordinary table, otherwise in a worker."""
    if is_crowded(state):
        return await run("crowded", function, state, *arguments)
    return function(state, *arguments)


@functools.cache
def _lane(name: str) -> anyio.Semaphore:
    return anyio.Semaphore(PROCESSES_IN_A_LANE)


async def _run_once(job: Callable[[], T]) -> T:
    # The lanes are the limit. By default anyio would allow one job for each core.
    no_limit = anyio.CapacityLimiter(1)
    with anyio.fail_after(SECONDS_FOR_A_JOB):
        return await anyio.to_process.run_sync(job, cancellable=True, limiter=no_limit)


def _work(server: int, function: Callable[..., T], *arguments: object) -> T:
    _become_worker(server)
    return function(*arguments)


@functools.cache
def _become_worker(server: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server to handle
    if sys.platform != "win32":
        os.nice(5)  # on a busy machine, answering players comes first
        threading.Thread(target=_exit_with, args=(server,), daemon=True).start()


def _exit_with(server: int) -> None:
    """An idle worker ends when its pipe to the server closes. This ends a busy one."""
    while os.getppid() == server:
        time.sleep(0.2)
    os._exit(1)
