"""The program itself: its streams, and what its failures look like."""

import atexit
import gc
import io
import os
import sys
import warnings
from typing import Any

import click

from statespace import __version__
from statespace.support.errors import StateSpaceError, Unsolvable
from statespace.support.limits import OUT_OF_MEMORY
from statespace.support.text import printable


class Program(click.Group):
    """Turns each kind of failure into one line of text and an exit status."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with warnings.catch_warnings():
                warnings.showwarning = lambda message, *_: _tell(f"warning: {message}")
                return super().invoke(ctx)
        except Unsolvable as error:
            _tell(str(error))
            ctx.exit(1)
        except StateSpaceError as error:
            _tell(f"error: {error}")
            ctx.exit(2)
        except MemoryError:
            _tell(f"error: {OUT_OF_MEMORY}")
            ctx.exit(2)
        except KeyboardInterrupt:
            ctx.exit(130)


@click.group(
    "statespace",
    cls=Program,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__)
def program() -> None:
    """Enumerate, count, solve and draw river-crossing puzzles.

    PUZZLE is a catalogue name (see `list`) or a TOML file. Try:

    \b
        statespace solve missionaries --draw missionaries.svg

    The exit status is 0 for an answer, 1 when there is no solution or a solution is rejected, and
    2 for bad input or a limit passed.
    """


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # Collecting among the libraries' own objects, on the way in and out, slows a short run.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    try:
        program(prog_name="statespace")
    except OSError as error:  # files have messages of their own, so this is a stream: a full disk
        _tell(f"error: cannot write the output: {error.strerror}")
        os._exit(2)  # an ordinary exit would try to flush it again


def _tell(message: str) -> None:
    click.echo(f"statespace: {printable(message)}", err=True)
