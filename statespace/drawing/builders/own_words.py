"""Puts the user's own words into a scene: its heading, the labels of its lines, and formulas."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np

from statespace.drawing.options import EdgeLabels, Options
from statespace.drawing.paper.formulas import mark
from statespace.drawing.scenes.cast import Move
from statespace.drawing.scenes.results import ComparisonScene, Storyboard
from statespace.drawing.scenes.scene import Links, Scale, Scene, Titled
from statespace.support.errors import InputError
from statespace.support.text import printable, quote

AnyScene = TypeVar("AnyScene", bound=Titled)


def with_own_words(scene: AnyScene, options: Options) -> AnyScene:
    """No caption means no title either, unless one is given."""
    title, caption = ("", "") if options.caption is False else (scene.title, scene.caption)
    scene = replace(
        scene,
        title=title if options.title is None else options.title,
        caption=options.caption if isinstance(options.caption, str) else caption,
        legend=options.legend,
    )
    return _with_formulas(scene, options) if options.math else scene


def relabel(
    links: Links, nodes: Sequence[Hashable], labels: EdgeLabels, apart: bool = False
) -> Links:
    """With the user's own labels. An edge that has none is left bare.

    Args:
        apart: whether the two ways of a link will be drawn apart. If not, one label serves both.
    """
    label, table = labeller(labels), {Move(""): 0}

    def move(tail: int, head: int) -> int:
        return table.setdefault(Move(label(nodes[tail], nodes[head])), len(table))

    two_way = links.back >= 0
    forth = np.array([move(tail, head) for tail, head in links.pairs()], np.intp)
    back = np.full(len(links), -1)
    back[two_way] = [move(*links.ends(link)[::-1]) for link in np.flatnonzero(two_way).tolist()]
    is_idle = len(table) == 1 and labels and not callable(labels)
    if is_idle and not any(label(node, node) for node in nodes):  # a loop's label is on its card
        raise InputError("edge_labels: it has no label for any edge that is drawn")
    if not apart:
        forth = np.where(two_way & (forth == 0), back, forth)
        back = np.where(back == 0, forth, back)
    return replace(links, forth=forth, back=back, moves=tuple(table))


def labeller(labels: EdgeLabels) -> Callable[[Hashable, Hashable], str]:
    """From two nodes to the text of their edge. Parallel edges share a line, and so a text."""

    def text(label: object) -> str:
        return "" if label is None else printable(str(label))

    if callable(labels):
        return lambda *ends: text(labels(*ends))
    texts: dict[tuple[Hashable, ...], list[str]] = {}
    for edge, label in labels.items():
        if not isinstance(edge, tuple) or len(edge) not in (2, 3):
            raise InputError(
                f"edge_labels: expected edges, such as (u, v), as its keys, not {quote(edge)}"
            )
        texts.setdefault(edge[:2], []).append(text(label))
    return lambda *ends: ", ".join(filter(None, texts.get(ends, ())))


def _with_formulas(scene: Any, options: Options) -> Any:
    """A river puzzle may be a stranger's file, so its own words stay text."""
    is_own = isinstance(scene, Scene | Storyboard) and scene.cast is None
    if is_own or options.title:
        scene = replace(scene, title=mark(scene.title))
    if isinstance(options.caption, str):
        scene = replace(scene, caption=mark(scene.caption))
    if isinstance(scene, Storyboard) and is_own:
        scene = replace(scene, panels=_mark_each(scene.panels, "heading", "text"))
    if isinstance(scene, ComparisonScene):
        scene = replace(scene, timelines=_mark_each(scene.timelines, "name"))
    if not isinstance(scene, Scene):
        return scene

    if is_own or callable(options.labels):
        scene = scene.with_writing(texts=tuple(map(mark, scene.writing.texts)))
    if (is_own or options.axis_labels) and (axes := scene.arrangement.axes):
        scene = scene.with_arrangement(axes=tuple(map(mark, axes)))
    if is_own or options.has_own_edge_labels:
        moves = _mark_each(scene.links.moves, "text")
        scene = replace(scene, links=replace(scene.links, moves=moves))
    if is_own:
        details = {at: tuple(map(mark, lines)) for at, lines in scene.writing.details.items()}
        dangers = replace(scene.dangers, rules=tuple(map(mark, scene.dangers.rules)))
        scene = replace(scene.with_writing(details=details), dangers=dangers)
    colours, widths = scene.emphasis.colours, scene.emphasis.thickness
    return replace(scene, trails=_mark_each(scene.trails, "name")).with_emphasis(
        callouts={at: mark(text) for at, text in scene.emphasis.callouts.items()},
        highlights=_mark_each(scene.emphasis.highlights, "name"),
        colours=_mark(colours, "name")
        if isinstance(colours, Scale)
        else _mark_each(colours, "name"),
        thickness=widths and _mark(widths, "name"),
    )


def _mark(record: Any, *texts: str) -> Any:
    """With the formulas marked in these fields."""
    return replace(record, **{name: mark(getattr(record, name)) for name in texts})


def _mark_each(records: Sequence[Any], *texts: str) -> tuple[Any, ...]:
    return tuple(_mark(record, *texts) for record in records)
