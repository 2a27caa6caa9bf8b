"""Reading and writing files, with failures worded for the user."""

import os
import re
import shutil
from collections.abc import Iterable
from decimal import Decimal
from pathlib import Path
from typing import Any

import tomli

from statespace.support.errors import InputError
from statespace.support.text import pasted_character, quote

FilePath = str | os.PathLike[str]
MAX_CHARACTERS = 1_000_000
MOST_DOTS = 500  # on a line; TOML's reader takes quadratic time over a dotted key


def read_text(path: FilePath, most: int = MAX_CHARACTERS) -> str:
    """The text of a UTF-8 file of at most `most` characters."""
    try:
        with open(path, encoding="utf-8-sig") as file:
            text = file.read(most + 1)
    except UnicodeDecodeError:
        raise InputError("the file is in another encoding; save it as UTF-8") from None
    except IsADirectoryError:
        raise InputError("cannot read it: it is a folder; name a file in it instead") from None
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read it: {getattr(error, 'strerror', error)}") from None
    if len(text) > most:
        raise InputError(f"the file is too large; the limit is {most:,} characters")
    if "\0" in text:
        raise InputError("the file is not plain text; save it as UTF-8")
    return text


def writable(path: FilePath) -> Path:
    """The path, if it may be written. Called before slow work, so that a typo costs nothing."""
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"expected the path of a file, not a {type(path).__name__}")
    target = Path(path)
    if not os.path.isdir(target.parent):
        raise InputError(f"cannot write {target}: there is no folder {target.parent}")
    if _is_written_by_hand(target):
        raise InputError(
            f"cannot write {target}: that would overwrite a puzzle or a language file, which may "
            "hold your edits; remove it or name another"
        )
    return target


def _is_written_by_hand(path: Path) -> bool:
    """Whether a puzzle or a language file is there: a finished one, or any other .toml file."""
    if not os.path.isfile(path) or not os.path.getsize(path):
        return False
    if path.resolve().suffix.lower() == ".toml":
        return True
    try:
        return not read_toml(read_text(path)).keys().isdisjoint({"actors", "language"})
    except InputError:
        return False


def spare(inputs: Iterable[FilePath | None], path: FilePath) -> None:
    """Refuse to write over any of the files that a call reads."""
    if any(file and os.path.isfile(file) and same_file(file, path) for file in inputs):
        raise InputError(
            f"cannot write {path}: that would overwrite an icon or a font that is in use; "
            "choose another name"
        )


def same_file(a: FilePath, b: FilePath) -> bool:
    """Whether two paths lead to one file, which need not exist yet."""
    if os.path.exists(a) and os.path.exists(b):
        return os.path.samefile(a, b)
    return os.path.normcase(os.path.realpath(a)) == os.path.normcase(os.path.realpath(b))


def path_from(folder: FilePath, file: FilePath) -> str:
    """A path that leads from a folder to the file. An absolute one does that already."""
    if os.path.isabs(file) or same_file(folder, "."):
        return os.fspath(file)
    start, end = Path(folder).resolve(), Path(file).parent.resolve() / Path(file).name
    return Path(os.path.relpath(end, start) if start.drive == end.drive else end).as_posix()


def write_bytes(path: FilePath, content: bytes) -> None:
    """Write the whole file, or leave any earlier one as it was."""
    target = Path(os.path.realpath(writable(path)))
    if target.exists() and not target.is_file():  # replacing it would destroy a device or a pipe
        raise InputError(f"cannot write {path}: it is not a plain file")
    draft = target.with_name(f".{os.urandom(6).hex()}.part")
    try:
        try:
            draft.touch(0o600 if target.exists() else 0o666)
            draft.write_bytes(content)
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def read_toml(text: str) -> dict[str, Any]:
    """The tables of TOML 1.1 text. Decimals stay exact."""
    if any(line.count(".") > MOST_DOTS for line in text.split("\n")):
        raise InputError(f"a line has over {MOST_DOTS} dots, as a key nested too deep would")
    try:
        document = tomli.loads(text, parse_float=Decimal)
    except tomli.TOMLDecodeError as error:
        raise InputError(_diagnosis(text, str(error))) from None
    except (RecursionError, ValueError, ArithmeticError):
        raise InputError("a value is nested too deep, or a number has too many digits") from None
    if not document:
        raise InputError("the file is empty")
    return document


def _diagnosis(text: str, error: str) -> str:
    """The cause of a TOML error, where it is one that pasting or typing often brings."""
    if not (at := re.search(r"at line (\d+), column (\d+)", error)):
        return f"not valid TOML: {error}"
    line = text.split("\n")[int(at[1]) - 1]
    column = int(at[2])
    culprit = line[column - 1 : column]  # empty at the end of the line
    if line.lstrip().startswith(("```", "~~~")):
        cause = "a code fence was pasted with the puzzle; delete the lines of ```"
    elif pasted := pasted_character(culprit + line):
        cause = f"there is {pasted}"
    elif culprit.isalpha() and not culprit.isascii():
        cause = 'a key or text with letters outside A-Z needs quotes, as in "狼" = {}'
    elif not culprit.isascii():
        cause = f"TOML takes {quote(culprit)} only inside quotes; type the plain ASCII character"
    else:
        cause = f"not valid TOML: {error}"
    return f"line {at[1]}: {cause}: {quote(line.strip())}"
