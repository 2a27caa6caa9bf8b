"""The choices that a drawing offers. The command line lists them without importing any library."""

from statespace.support.errors import InputError
from statespace.support.files import FilePath, writable
from statespace.support.text import listing

LAYOUTS = ("layers", "lattice", "cube", "tree")
LABELS = ("cards", "tuples", "none")
SEARCHES = {"bfs": "breadth-first", "dfs": "depth-first"}
ENGINES = ("matplotlib", "graphviz")
IMAGES = ("svg", "png", "pdf")
KINDS = (*IMAGES, "dot", "gv", "mmd", "html", "graphml", "json", "csv")


def kind_of(path: FilePath) -> str:
    """The format that a path's suffix asks for. Called before slow work, to catch typos early."""
    kind = writable(path).suffix.lower().removeprefix(".")
    if kind not in KINDS:
        suffixes = listing([f".{known}" for known in KINDS], "or")
        raise InputError(f"cannot write {path}: the suffix must be {suffixes}")
    return kind
