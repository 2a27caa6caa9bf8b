"""Times one job."""

import gc
import resource
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from statistics import median
from time import perf_counter

REPEATS, PATIENCE = 7, 3  # no repeat starts after this many seconds


def measure(job, case):
    """The median time, the peak memory in MB, and the answer."""
    work, read = job(case)
    times = []
    while len(times) < REPEATS and sum(times) < PATIENCE:
        began = perf_counter()
        result = work()
        times.append(perf_counter() - began)
        answer = read(result)
        del result
        gc.collect()
    usage = (resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    peak = max(used.ru_maxrss for used in usage) / (1e6 if sys.platform == "darwin" else 1e3)
    return median(times), peak, answer


def alone(job, case):
    """In a new process, so that its peak memory is its own."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(measure, job, case).result()
