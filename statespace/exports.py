"""The table of export formats, from which the dispatch, the refusals and `--help` follow.

The command line reads it before any slow work, so each writer imports what it needs when called.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import Any

from statespace.drawing.options import (
    ANY_SUBJECT,
    GRAPHS,
    IN_LAYERS,
    OPTIONS,
    Options,
    PageOptions,
    Subject,
    options_for,
    theme_of,
)
from statespace.support.errors import InputError
from statespace.support.files import FilePath, writable
from statespace.support.text import listing


@dataclass(frozen=True)
class Writer:
    """One way to fill a file.

    Attributes:
        write: gives the content, from a subject, the options and the suffix.
        serves: the subjects that it writes.
        takes: the options that it can honour. A figure's subject may take fewer still.
        noun: what the refusal of any other option calls the file. It may hold `{suffix}`.
    """

    write: Callable[[Any, Options, str], bytes]
    serves: Subject
    takes: Collection[str] = field(default_factory=OPTIONS.keys)
    noun: str = ""


@dataclass(frozen=True)
class Format:
    """What a suffix stands for.

    Attributes:
        writers: the first that serves a subject writes it.
        refusal: for a subject that none serves. It may hold `{suffix}`.
        remark: what `--help` says of it in brackets.
    """

    writers: list[Writer]
    refusal: str = ""
    remark: str = ""


def _picture(subject: Any, options: Options, suffix: str) -> bytes:
    from statespace.drawing.builders.dispatch import scene_of
    from statespace.drawing.rendering import picture_file

    return picture_file(scene_of(subject, options), options, suffix)


def _tikz(subject: Any, options: Options, suffix: str) -> bytes:
    from statespace.drawing.builders.dispatch import scene_of
    from statespace.drawing.formats.tikz import tikz
    from statespace.drawing.paper.sheet import Size
    from statespace.drawing.rendering import sheet_of

    size = Size(options.width, options.height)
    return tikz(sheet_of(scene_of(subject, options), options, size)).encode()


def _steps(search: Any, options: Options, suffix: str) -> bytes:
    from statespace.drawing.builders.dispatch import scene_of_steps
    from statespace.drawing.rendering import steps_file

    return steps_file(scene_of_steps(search, options), options, suffix)


def _motion(subject: Any, options: Options, suffix: str) -> bytes:
    from statespace.drawing.builders.dispatch import scenes_of_motion
    from statespace.drawing.rendering import motion_file

    return motion_file(*scenes_of_motion(subject, options), options)


def _dot(subject: Any, options: Options, suffix: str) -> bytes:
    from statespace.drawing.builders.dispatch import scene_of
    from statespace.drawing.graphviz import pydot_graph

    return pydot_graph(scene_of(subject, options), options).to_string().encode()


def _mermaid(subject: Any, options: Options, suffix: str) -> bytes:
    from statespace.drawing.builders.dispatch import scene_of
    from statespace.drawing.formats.mermaid import mermaid

    if options.layout not in IN_LAYERS:
        raise InputError(f'the layout "{options.layout}" cannot apply to a Mermaid chart')
    return mermaid(scene_of(subject, options), theme_of(options)).encode()


def _page(space: Any, options: Options, suffix: str) -> bytes:
    from statespace.page.explorer import explorer_page

    return explorer_page(space, options).html.encode()


def _comparison_page(comparison: Any, options: Options, suffix: str) -> bytes:
    from statespace.drawing.builders.from_comparison import common_space
    from statespace.drawing.builders.subjects import as_subject

    space = as_subject(common_space(comparison), options)
    return _page(space, options.but(paths=comparison.solutions), suffix)


def _data(space: Any, options: Options, suffix: str) -> bytes:
    from statespace.language.report import csv_file
    from statespace.space import conversions, views

    name, core = options.view or "all", space._core
    if options.depth is None:
        view = core.select(name)
    else:
        view = views.around_start(core.solver, name, options.depth, space.limits.graph_nodes)
    text = conversions.WRITERS[suffix](view)
    return csv_file(text) if suffix == "csv" else text.encode()


def _comparison_data(comparison: Any, options: Options, suffix: str) -> bytes:
    from statespace.drawing.builders.subjects import as_subject

    return _data(as_subject(comparison.space or comparison.puzzle, options), options, suffix)


def _sweep_rows(sweep: Any, options: Options, suffix: str) -> bytes:
    from statespace.language.report import csv_file, to_json

    return csv_file(sweep.to_csv()) if suffix == "csv" else to_json(sweep).encode()


OF_A_STILL = {"step", "exercise"}  # with either, a search is one figure, even in a .pdf
# It too marks a path of its own on a view.
OF_MOTION = options_for(Subject.SEARCH) - OF_A_STILL - {"engine"}
OF_DOT = OPTIONS.keys() - {"step", "notes", "math", "axis_labels"}
OF_MERMAID = OF_DOT - {"pos", "width", "height", "font", "engine"}  # it places all itself
OF_A_PAGE = PageOptions.__annotations__.keys()
OF_DATA = {"view", "depth", "language"}

PICTURE = Writer(_picture, ANY_SUBJECT)
TIKZ = Writer(_tikz, ANY_SUBJECT, OPTIONS.keys() - {"engine", "font"}, "a TikZ picture")
STEPS = Writer(_steps, Subject.SEARCH, OF_MOTION - {"depth"}, "the steps of a search")
MOTION = Writer(_motion, Subject.SPACE | Subject.SOLUTION, OF_MOTION, "the animation of a solution")
DOT = Writer(_dot, GRAPHS, OF_DOT, "a DOT graph")
MERMAID = Writer(_mermaid, GRAPHS, OF_MERMAID, "a Mermaid chart")
PAGE = Writer(_page, Subject.SPACE, OF_A_PAGE, "the explorer page")
COMPARISON_PAGE = Writer(
    _comparison_page, Subject.COMPARISON, OF_A_PAGE - {"paths"}, "the page of a comparison"
)
DATA = Writer(_data, Subject.SPACE, OF_DATA, "a .{suffix} file")
COMPARISON_DATA = Writer(_comparison_data, Subject.COMPARISON, OF_DATA, DATA.noun)
SWEEP_ROWS = Writer(_sweep_rows, Subject.SWEEP, (), "a sweep's .{suffix} file")

INSTEAD = "write this as .svg, .png or .pdf"
NO_GRAPH = f"draws only graphs; {INSTEAD}"
NO_SPACE = f"a .{{suffix}} file is for a state space; {INSTEAD}"

FORMATS = {
    "svg": Format([PICTURE]),
    "png": Format([PICTURE]),
    "pdf": Format([STEPS, PICTURE]),
    "tex": Format([TIKZ], remark="TikZ"),
    "gif": Format(
        [STEPS, MOTION],
        "a .gif file is for a solution, a space or a search",
        remark="a solution in motion",
    ),
    "dot": Format([DOT], f"Graphviz {NO_GRAPH}"),
    "gv": Format([DOT], f"Graphviz {NO_GRAPH}"),
    "mmd": Format([MERMAID], f"Mermaid {NO_GRAPH}"),
    "html": Format(
        [PAGE, COMPARISON_PAGE],
        "the explorer page is for a space or a puzzle",
        remark="playable",
    ),
    "graphml": Format([DATA, COMPARISON_DATA], NO_SPACE),
    "json": Format([DATA, COMPARISON_DATA, SWEEP_ROWS], NO_SPACE),
    "csv": Format([DATA, COMPARISON_DATA, SWEEP_ROWS], NO_SPACE),
}


def suffix_of(path: FilePath) -> str:
    """The format that a path asks for. Called before slow work, to catch typos early."""
    suffix = writable(path).suffix.lower().removeprefix(".")
    if suffix not in FORMATS:
        suffixes = listing([f".{known}" for known in FORMATS], "or")
        raise InputError(f"cannot write {path}: the suffix must be {suffixes}")
    return suffix


def writer_for(suffix: str, subject: Subject, options: Options) -> Writer:
    """The one for this file, once any subject or option that cannot go into it is refused."""
    if suffix == "pdf" and OF_A_STILL & options.given.keys():
        return PICTURE
    for writer in FORMATS[suffix].writers:
        if subject in writer.serves:
            options.allow_only(writer.takes, writer.noun.format(suffix=suffix))
            return writer
    raise InputError(FORMATS[suffix].refusal.format(suffix=suffix))


def is_written_by(writer: Writer, path: FilePath) -> bool:
    """Whether a path's format has this writer, such as `DATA`."""
    return writer in FORMATS[suffix_of(path)].writers


def formats_in_words() -> str:
    """For `--help`: ".svg, .png, .pdf, .gif (a solution in motion), …"."""
    return listing(
        [
            f".{suffix} ({known.remark})" if known.remark else f".{suffix}"
            for suffix, known in FORMATS.items()
        ]
    )
