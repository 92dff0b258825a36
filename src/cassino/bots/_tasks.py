"""Working through a list of tasks, in this thread or on an executor."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack
from functools import partial
from typing import TypeVar

from cassino._common import wrong_type

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")


def run_all(
    work: Callable[[_Task], _Result],
    tasks: Sequence[_Task],
    executor: Executor | None,
    progress: Callable[[int, int], object] | None,
    *,
    steps_each: int = 1,
) -> list[_Result]:
    """The results in order. An error, in `progress` too, cancels the tasks not yet started."""
    if not (executor is None or isinstance(executor, Executor)):
        raise wrong_type("executor", "a concurrent.futures.Executor", executor)
    if not (progress is None or callable(progress)):
        raise wrong_type("progress", "a function", progress)
    results = []
    with ExitStack() as on_leaving:
        pending: list[Callable[[], _Result]] = []
        for task in tasks:
            if executor is None:
                pending.append(partial(work, task))
            else:
                future = executor.submit(work, task)
                on_leaving.callback(future.cancel)
                pending.append(future.result)
        for result in pending:
            results.append(result())
            if progress is not None:
                progress(len(results) * steps_each, len(tasks) * steps_each)
    return results
