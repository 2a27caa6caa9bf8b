"""The table of export formats, from which the dispatch, the refusals and `--help` follow.

The command line reads it before any slow work, so each writer imports what it needs when called.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from typing import Any

from statespace.drawing.options import (
    ANY_SUBJECT,
    GRAPHS,
    IN_LAYERS,
    OF_GRAPHVIZ,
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
    takes: Collection[str]
    noun: str


def _picture(subject: Any, options: Options, suffix: str) -> bytes:
    from statespace.drawing.builders.dispatch import scene_of
    from statespace.drawing.rendering import picture_file

    return picture_file(scene_of(subject, options), options, suffix)


def _steps(search: Any, options: Options, suffix: str) -> bytes:
    from statespace.drawing.builders.dispatch import scene_of_steps
    from statespace.drawing.rendering import steps_file

    return steps_file(scene_of_steps(search, options), options, suffix)


def _motion(subject: Any, options: Options, suffix: str) -> bytes:
    from statespace.drawing.builders.dispatch import scenes_of_motion
    from statespace.drawing.formats.animation import gif
    from statespace.drawing.rendering import motion_frames

    return gif(motion_frames(*scenes_of_motion(subject, options), options))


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
    from statespace.drawing.builders.subjects import common_space

    return _page(common_space(comparison), replace(options, paths=comparison.solutions), suffix)


def _data(subject: Any, options: Options, suffix: str) -> bytes:
    from statespace.drawing.builders.subjects import as_subject, explored, kind_of
    from statespace.language.report import csv_file
    from statespace.space import conversions, views

    if kind_of(subject) is Subject.COMPARISON:
        subject = subject.space or as_subject(subject.puzzle, options)
    space, name = explored(subject), options.view or "all"
    if options.depth is None:
        view = space._core.select(name)
    else:
        view = views.around_start(space._core.solver, name, options.depth, space.limits.graph_nodes)
    text = conversions.WRITERS[suffix](view)
    return csv_file(text) if suffix == "csv" else text.encode()


def _sweep_rows(sweep: Any, options: Options, suffix: str) -> bytes:
    from statespace.language.report import csv_file, to_json

    return csv_file(sweep.to_csv()) if suffix == "csv" else to_json(sweep).encode()


OF_A_STILL = {"step", "exercise"}  # with either, a search is one figure, even in a .pdf
# An animation too marks a path of its own on a view.
OF_MOTION = options_for(Subject.SEARCH) - OF_A_STILL - {"engine"}
OF_MERMAID = OF_GRAPHVIZ - {"pos", "width", "height", "font", "engine"}  # it places all itself
OF_A_PAGE = PageOptions.__annotations__.keys()
OF_DATA = {"view", "depth", "language"}

PICTURE = Writer(_picture, ANY_SUBJECT, OPTIONS, "a picture")
TIKZ = Writer(_picture, ANY_SUBJECT, OPTIONS.keys() - {"engine", "font"}, "a TikZ picture")
STEPS = Writer(_steps, Subject.SEARCH, OF_MOTION - {"depth"}, "the steps of a search")
MOTION = Writer(_motion, Subject.SPACE | Subject.SOLUTION, OF_MOTION, "the animation of a solution")
DOT = Writer(_dot, GRAPHS, OF_GRAPHVIZ, "a DOT graph")
MERMAID = Writer(_mermaid, GRAPHS, OF_MERMAID, "a Mermaid chart")
PAGE = Writer(_page, Subject.SPACE, OF_A_PAGE, "the explorer page")
COMPARISON_PAGE = Writer(
    _comparison_page, Subject.COMPARISON, OF_A_PAGE - {"paths"}, "the page of a comparison"
)
DATA = Writer(_data, Subject.SPACE | Subject.COMPARISON, OF_DATA, "a .{suffix} file")
SWEEP_ROWS = Writer(_sweep_rows, Subject.SWEEP, (), "a sweep's .{suffix} file")

# The writers of each suffix. The first that serves a subject writes it.
FORMATS = {
    "svg": [PICTURE],
    "png": [PICTURE],
    "pdf": [STEPS, PICTURE],
    "tex": [TIKZ],
    "gif": [STEPS, MOTION],
    "dot": [DOT],
    "gv": [DOT],
    "mmd": [MERMAID],
    "html": [PAGE, COMPARISON_PAGE],
    "graphml": [DATA],
    "json": [DATA, SWEEP_ROWS],
    "csv": [DATA, SWEEP_ROWS],
}
REMARKS = {"tex": " (TikZ)", "gif": " (a solution in motion)", "html": " (playable)"}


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
    for writer in FORMATS[suffix]:
        if subject in writer.serves:
            options.allow_only(writer.takes, writer.noun.format(suffix=suffix))
            return writer
    served = [kind for kind in Subject if any(kind in writer.serves for writer in FORMATS[suffix])]
    nouns = listing([f"a {kind.name}".lower() for kind in served], "or")
    raise InputError(f"a .{suffix} file is for {nouns}; write this as .svg, .png or .pdf")


def is_written_by(writer: Writer, path: FilePath) -> bool:
    """Whether a path's format has this writer, such as `DATA`."""
    return writer in FORMATS[suffix_of(path)]


def formats_in_words() -> str:
    """For `--help`: ".svg, .png, .pdf, .gif (a solution in motion), …"."""
    return listing([f".{suffix}{REMARKS.get(suffix, '')}" for suffix in FORMATS])
