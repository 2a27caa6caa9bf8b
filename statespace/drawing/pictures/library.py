"""Finds pictures: the built-in ones by name, and users' own by path."""

import os
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from statespace.drawing.pictures.icon_files import read_png, read_svg
from statespace.drawing.pictures.picture import Picture
from statespace.support.errors import InputError, one_of, within
from statespace.support.text import singular

MOST_BYTES = 5_000_000
BUILT_IN = {path.stem: path for path in sorted(Path(__file__).with_name("svg").glob("*.svg"))}
# Clothes for couples. Neighbours differ in lightness too, so they stay apart in grey.
COATS = ("#3d8fd6", "#f6c445", "#d9534f", "#8fd6b4", "#9467bd", "#f5b5d0", "#8c6d4f", "#e8ecef")
OTHER_NAMES = {
    "farmer": "农夫 农民",
    "wolf": "狼",
    "goat": "羊 山羊",
    "cabbage": "白菜 菜 卷心菜",
    "fox": "狐狸",
    "chicken": "hen 鸡",
    "rice": "米 大米",
    "missionary": "传教士",
    "cannibal": "野人 食人族",
    "man": "husband father 丈夫 父亲 爸爸",
    "woman": "wife mother 妻子 母亲 妈妈",
    "boy": "son 男孩 儿子",
    "girl": "daughter 女孩 女儿",
    "child": "孩子",
    "soldier": "士兵",
    "officer": "policeman 警察",
    "thief": "robber 小偷",
    "dog": "狗",
    "lion": "狮子",
    "sheep": "绵羊",
    "goose": "鹅",
    "bag": "sack",
    "torch": "火把",
}
_MEANT = {other: name for name, others in OTHER_NAMES.items() for other in others.split()}


def picture_named(name: str) -> str | None:
    """The built-in picture that an actor's name stands for, if there is one.

    >>> [picture_named(name) for name in ("wolves", "Wife_2", "狼", "alice")]
    ['wolf', 'woman', 'wolf', None]
    """
    noun = singular(name.casefold().rstrip("0123456789_ "))
    return noun if noun in BUILT_IN else _MEANT.get(noun)


def load_picture(icon: str, coat: str | None = None, grey: bool = False) -> Picture:
    """A built-in picture by its name, or an SVG or PNG file by its path.

    `coat` is a colour for its clothes, as "#rrggbb".
    """
    if not icon.lower().endswith((".svg", ".png")):
        return _load(one_of("picture", icon, BUILT_IN), 0, coat, grey)
    with within(icon):
        try:
            return _load(icon, os.path.getmtime(icon), coat, grey)
        except OSError as error:
            raise InputError(f"cannot read it: {error.strerror}") from None


@lru_cache(maxsize=256)
def _load(icon: str, modified: float, coat: str | None, grey: bool) -> Picture:
    """`modified` is only for the cache, so that a notebook sees a file that has been redrawn."""
    path = BUILT_IN.get(icon, Path(icon))
    with path.open("rb") as file:
        content = file.read(MOST_BYTES + 1)
    if len(content) > MOST_BYTES:
        raise InputError(f"the file is too large; the limit is {MOST_BYTES:,} bytes")
    if path.suffix.lower() == ".png":
        return read_png(icon, content, grey)
    picture = read_svg(icon, content)
    picture = replace(picture, coat=coat or picture.coat)
    return picture.in_greys() if grey else picture
