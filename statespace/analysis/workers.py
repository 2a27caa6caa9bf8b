"""Runs the cases of a sweep in parallel, so that one whose process dies fails alone."""

import signal
import sys
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Executor, Future, ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from multiprocessing import active_children
from pickle import PicklingError
from typing import Any

MOST_ON_WINDOWS = 61  # processes in a pool
CANNOT_START = (
    "no worker process can start. Each one imports your script, so run it from a file, and put "
    'the sweep under `if __name__ == "__main__":`'
)
CANNOT_IMPORT = (
    "a worker process cannot import your function. Define it with `def` at the top level of a "
    "module, not in a notebook, another function or the main block; or leave out the executor"
)

Row = dict[str, Any]
Work = Callable[[Row], Row]  # it catches its own errors
Outcome = tuple[int, Row | str]  # a case's index, and its result or else why it has none


def outcomes(
    work: Work, cases: Sequence[Row], executor: Executor | None, jobs: int
) -> Generator[Outcome, None, None]:
    """Each case's outcome, as it comes: from the user's executor, or from `jobs` processes."""
    if executor is None and jobs == 1:
        yield from enumerate(map(work, cases))
        return
    waiting, futures = dict(enumerate(cases)), dict[Future[Row], int]()
    try:
        if executor is not None:
            yield from _run_until_broken(executor, work, waiting, futures)
    finally:  # the user's executor lives on, and must not go on with an interrupted sweep
        for future in futures:
            future.cancel()
    while waiting:
        with _processes(jobs) as pool:
            yield from _run_until_broken(pool, work, waiting, {})
        # A worker that dies takes its whole pool down. Try alone each case that it may have had.
        for index in list(waiting)[:jobs]:
            alone = {index: waiting.pop(index)}
            with _processes(1) as pool:
                yield from _run_until_broken(pool, work, alone, {})
            if alone and (why := _why_none_can_run(work)):
                yield from ((other, why) for other in [index, *waiting])
                return
            if alone:
                yield index, "its process died, perhaps for want of memory"


def _run_until_broken(
    executor: Executor, work: Work, waiting: dict[int, Row], futures: dict[Future[Row], int]
) -> Iterator[Outcome]:
    """Takes each case that ends out of `waiting`, and leaves those that a dead worker stopped."""
    with suppress(BrokenProcessPool):
        for index, case in waiting.items():
            futures[executor.submit(work, case)] = index
    for future in as_completed(futures):
        index, error = futures[future], future.exception()
        if isinstance(error, BrokenProcessPool):
            continue
        del waiting[index]
        if error is None or isinstance(error, KeyboardInterrupt):
            yield index, future.result()  # or raises, if a worker saw Ctrl-C first
        elif isinstance(error, PicklingError | AttributeError | TypeError):  # as for a lambda
            yield index, f"{CANNOT_IMPORT} ({error})"
        else:
            yield index, f"{type(error).__name__}: {error}"


def _why_none_can_run(work: Work) -> str | None:
    """Whether a new process dies before any case begins: on starting, or on being sent the work."""
    with _processes(1) as pool:
        for sent, why in [(None, CANNOT_START), (work, CANNOT_IMPORT)]:
            if pool.submit(callable, sent).exception():
                return why
    return None


@contextmanager
def _processes(jobs: int) -> Iterator[Executor]:
    """A pool that neither waits for its workers at Ctrl-C nor prints their tracebacks."""
    jobs = min(jobs, MOST_ON_WINDOWS) if sys.platform == "win32" else jobs
    others = set(active_children())
    ignore_ctrl_c = signal.SIGINT, signal.SIG_IGN
    with ProcessPoolExecutor(jobs, initializer=signal.signal, initargs=ignore_ctrl_c) as pool:
        try:
            yield pool
        except BaseException:
            for worker in set(active_children()) - others:
                worker.terminate()
            raise
