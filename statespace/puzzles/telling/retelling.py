"""FORWARD: use `problem._core.move_label(name, words)`."""

from statespace.language import Language
from statespace.puzzles.catalogue import hanoi, jugs

_CORES = jugs(sizes=[1] * 26)._core, hanoi()._core


def retold(name: str, _: Language, words: Language) -> str:
    return _CORES[1].move_label(_CORES[0].move_label(name, words), words)
