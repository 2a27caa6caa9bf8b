"""What goes into each kind of file. Each imports only the libraries that it needs."""

from __future__ import annotations

import os
from dataclasses import replace
from typing import TYPE_CHECKING, TypeGuard

from statespace.analysis.comparisons import Comparison
from statespace.analysis.searches import Search
from statespace.analysis.sweeps import Sweep
from statespace.drawing.options import EVERY_OPTION, IMAGES, Options, PageOptions
from statespace.language.report import to_json
from statespace.puzzles.problem import Problem
from statespace.puzzles.puzzle import Puzzle
from statespace.space import conversions, views
from statespace.space.solution import Solution
from statespace.space.statespace import StateSpace, as_space
from statespace.support.errors import InputError
from statespace.support.files import FilePath, same_file

if TYPE_CHECKING:
    import pydot

    from statespace.page.explorer import Explorer

# Mermaid places and sizes everything itself.
OF_MERMAID = EVERY_OPTION - {"pos", "width", "height", "font", "engine"}


def prepared(subject: object, options: Options) -> object:
    """A puzzle as its space, and that or a solution in the language that was asked for."""
    if isinstance(subject, str | os.PathLike | Puzzle | Problem) or callable(subject):
        subject = as_space(subject)
    if options.language and isinstance(subject, StateSpace | Solution):
        return subject.in_language(options.language)
    return subject


def spare_icons(subject: object, path: FilePath) -> None:
    """Refuse to write over a picture that the subject's puzzle reads."""
    # A graph has no puzzle of its own, but each of its states knows one.
    holders = [subject] if hasattr(subject, "puzzle") else getattr(subject, "nodes", ())
    puzzle = next((holder.puzzle for holder in holders if hasattr(holder, "puzzle")), None)
    for actor in puzzle.actors if isinstance(puzzle, Puzzle) else ():
        if actor.icon and same_file(actor.icon, path):
            raise InputError(f"cannot write {path}: it is the icon of {actor.name}")


def is_paged(subject: object, kind: str) -> TypeGuard[Search]:
    """Whether the file has a page for each step, and not one figure."""
    return kind == "pdf" and isinstance(subject, Search)


def content(subject: object, options: Options, kind: str) -> bytes:
    """The bytes of a file with this suffix."""
    if is_paged(subject, kind):
        from statespace.drawing.animations import steps
        from statespace.drawing.formats.figure import pdf_pages

        return pdf_pages(steps(subject, options))
    if isinstance(subject, Comparison) and kind == "html":
        from statespace.drawing.builders.from_comparison import common_space

        options = replace(options, paths=subject.solutions)
        subject = prepared(common_space(subject), options)
    if isinstance(subject, Comparison) and kind in conversions.WRITERS:
        subject = prepared(subject.space or subject.puzzle, options)
    if kind in IMAGES:
        from statespace.drawing.figures import still

        return still(subject, options, kind)
    if kind == "gif":
        from statespace.drawing.animations import frames
        from statespace.drawing.formats.animation import gif

        return gif(frames(subject, options))
    if kind == "html":
        return page(subject, options).html.encode()
    if kind == "mmd":
        return _mermaid(subject, options).encode()
    if kind in ("dot", "gv"):
        return dot(subject, options).to_string().encode()
    return _data(subject, options, kind).encode()


def dot(subject: object, options: Options) -> pydot.Dot:
    from statespace.drawing import subjects
    from statespace.drawing.formats.graphviz import fitted_graph
    from statespace.drawing.paper.sheet import Size

    scene = subjects.graph_scene_of(subject, options, "Graphviz")
    return fitted_graph(scene, subjects.theme_of(options), Size(options.width, options.height))


def page(subject: object, options: Options) -> Explorer:
    from statespace.page.explorer import explorer_page

    if not isinstance(subject, StateSpace):
        raise InputError("the explorer page is for a space or a puzzle")
    options.allow_only(PageOptions.__annotations__, "the explorer page")
    return explorer_page(subject, options)


def _mermaid(subject: object, options: Options) -> str:
    from statespace.drawing import subjects
    from statespace.drawing.formats.mermaid import mermaid

    options.allow_only(OF_MERMAID, "a Mermaid chart")
    if options.layout not in (None, "layers", "tree"):
        raise InputError(f'the layout "{options.layout}" cannot apply to a Mermaid chart')
    return mermaid(subjects.graph_scene_of(subject, options, "Mermaid"), subjects.theme_of(options))


def _data(subject: object, options: Options, kind: str) -> str:
    if isinstance(subject, Sweep) and kind in ("csv", "json"):
        options.allow_only([], f"a sweep's .{kind} file")
        return subject.to_csv() if kind == "csv" else to_json(subject)
    if not isinstance(subject, StateSpace):
        raise InputError(f"a .{kind} file is for a state space; write this as .svg, .png or .pdf")
    options.allow_only(["view", "depth", "language"], f"a .{kind} file")
    name = options.view or "all"
    if options.depth is None:
        return conversions.WRITERS[kind](subject.select(name))
    view = views.around_start(subject.solver, name, options.depth, subject.limits.graph_nodes)
    return conversions.WRITERS[kind](view)
