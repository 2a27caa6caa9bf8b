"""Progress bars, for work that turns out to be slow."""

import sys
import warnings
from collections.abc import Iterable, Iterator, Sized
from functools import cache
from typing import Any, TypeVar

T = TypeVar("T")
DELAY = 0.5  # seconds before a bar appears
FEW = 16  # a shorter list gets no bar, which spares small puzzles the cost of importing tqdm


def progress(items: Iterable[T], doing: str, total: int | None = None) -> Iterator[T]:
    """The items, with a bar once they take a while, in a terminal or a notebook."""
    watched = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
    if not watched or (isinstance(items, Sized) and len(items) < FEW):
        return iter(items)
    return _counted(items, doing, total)


def _counted(items: Iterable[T], doing: str, total: int | None) -> Iterator[T]:
    """In a notebook, tqdm's own loop takes an early end for a failure, and leaves a red bar."""
    with _tqdm()(items, desc=doing, total=total, leave=False, delay=DELAY) as bar:
        try:
            for item in items:
                yield item
                bar.update()
        finally:
            bar.total = None  # or else it stays when it is short of its total


@cache
def _tqdm() -> Any:
    with warnings.catch_warnings(action="ignore"):  # a notebook without widgets gets a text bar
        from tqdm.auto import tqdm
    return tqdm
