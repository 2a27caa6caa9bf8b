"""Progress bars, for work that turns out to be slow."""

import sys
from collections.abc import Iterable, Iterator, Sized
from time import monotonic
from typing import TypeVar

T = TypeVar("T")
PATIENCE = 0.5  # seconds before a bar appears


def progress(items: Iterable[T], doing: str, total: int | None = None) -> Iterator[T]:
    """The items, with a bar on standard error once they take a while and someone is watching."""
    remaining = iter(items)
    if sys.stderr is not None and sys.stderr.isatty():
        deadline = monotonic() + PATIENCE
        for done, item in enumerate(remaining, 1):
            yield item
            if monotonic() > deadline:
                from tqdm import tqdm

                total = len(items) if isinstance(items, Sized) else total
                yield from tqdm(remaining, doing, total, leave=False, initial=done)
    yield from remaining
