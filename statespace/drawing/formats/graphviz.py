"""Renders DOT with the system's Graphviz, or with the one in pygraphviz's wheel."""

import re
import shutil
import subprocess
import sys
from importlib.util import find_spec

from statespace.support.errors import StateSpaceError, TooLarge

SECONDS = 30
# In a process of its own, so that it too can be stopped.
_BUNDLED = (
    "import sys, pygraphviz; graph = pygraphviz.AGraph(string=sys.stdin.buffer.read().decode()); "
    "graph.draw(sys.stdout.buffer, sys.argv[1], 'dot', ' '.join(sys.argv[2:]))"
)


def render_dot(source: str, kind: str) -> bytes:
    options = ["-Gdpi=150"] * (kind == "png")
    if program := shutil.which("dot"):
        command = [program, f"-T{kind}", *options]
    elif find_spec("pygraphviz"):
        command = [sys.executable, "-P", "-c", _BUNDLED, kind, *options]
    else:
        raise StateSpaceError(
            "Graphviz is not installed: get it from your package manager or graphviz.org, "
            'or run pip install ".[graphviz]" in a copy of statespace'
        )
    try:
        done = subprocess.run(command, input=source.encode(), capture_output=True, timeout=SECONDS)
    except subprocess.TimeoutExpired:
        raise TooLarge(
            f"too large: Graphviz passed its limit of {SECONDS} seconds; "
            "draw a smaller view, or use the default engine"
        ) from None
    if done.returncode:
        complaint = done.stderr.decode(errors="replace").strip().splitlines()[-1:]
        raise StateSpaceError(f"Graphviz failed: {''.join(complaint) or done.returncode}")
    if kind != "pdf":
        return done.stdout
    # Blank the date in a PDF, keeping its length, so that the same input gives the same bytes.
    return re.sub(rb"/CreationDate \(D:[^)]*\)", lambda m: b" " * len(m[0]), done.stdout)
