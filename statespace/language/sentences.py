"""A language's templates, how they are filled in, and the files that hold them.

A user's own file is checked against the English one.
"""

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal, localcontext
from fractions import Fraction
from functools import cache, cached_property, lru_cache
from pathlib import Path
from string import Formatter
from typing import TYPE_CHECKING, Any

from statespace.support.errors import InputError, unknown, within
from statespace.support.files import FilePath, read_text, read_toml
from statespace.support.text import listing, number, plain, printable, quote, short_number

if TYPE_CHECKING:
    from babel import Locale

FOLDER = Path(__file__).parent
RETIRED = FOLDER / "retired.txt"  # the keys that a release had, and that nothing says any more
BUILT_IN = ("en", "zh")
PLURAL_FORMS = {"zero", "one", "two", "few", "many", "other"}
EXACT_FORMS = [("zero", 0), ("one", 1), ("two", 2)]  # only these may say their number in a word
SHORTEST_RUN = 5
_DIGITS = re.compile("[0-9]{1,9}")
_SIGNS = re.compile(r"[0-9]+(?:,[0-9]{3})+|\.")  # what languages write differently in a number

Template = str | Mapping[str, str]  # one sentence, or its plural forms: "one", "other"…


@dataclass(frozen=True, eq=False)
class Language:
    """Says things in one language.

    Attributes:
        code: such as "en" or "zh". It picks the plural rule, and the way to write numbers.
        templates: its sentences, by their dotted keys. Whatever it lacks is said in English.

    >>> ENGLISH("count.states", n=1), ENGLISH("count.states", n=1200)
    ('1 state', '1,200 states')
    """

    code: str
    templates: Mapping[str, Template] = field(repr=False)

    def __call__(self, key: str, /, **values: object) -> str:
        """The sentence with its placeholders filled. The value `n` picks the plural form."""
        speaker = self if key in self.templates else ENGLISH
        template = speaker.form(key, values.get("n"))
        return template.format_map({name: self._as_text(value) for name, value in values.items()})

    def form(self, key: str, n: Any) -> str:
        """A template as it stands, in the plural form for `n`.

        >>> ENGLISH.form("count.states", 2)
        '{n} states'
        """
        template = self.templates[key]
        if isinstance(template, str):
            return template
        amount = plain(n) if isinstance(n, Fraction) else n
        plural, other = self.locale.plural_form(amount), template["other"]
        form = template.get(plural, other)
        # In Russian, "one" is also the form for 21, of which "one crossing" would be false.
        is_unsaid = "n" not in _fields(form) and "n" in _fields(other)
        return other if is_unsaid and (plural, amount) not in EXACT_FORMS else form

    @property
    def locale(self) -> "Locale":
        """What the Unicode CLDR knows of this language."""
        return _locale(self.code)

    def number(self, value: float | Fraction) -> str:
        """A number in full, for people to read.

        >>> Language("de", {}).number(15360.5)
        '15.360,5'
        """
        return self.numeral(number(plain(value) if isinstance(value, Fraction) else value))

    def short_number(self, value: int) -> str:
        """A count that must fit in a line: exact up to 15 digits."""
        return self.numeral(short_number(value))

    def numeral(self, english: str) -> str:
        """A number that is already written in the English way, in this language's.

        >>> Language("de", {}).numeral(f"{0.126:.2g}")
        '0,13'
        """
        return english if self.code == "en" else _SIGNS.sub(self._own_signs, english)

    def _own_signs(self, match: re.Match[str]) -> str:
        from babel.numbers import format_decimal, get_decimal_symbol

        if match[0] == ".":
            return get_decimal_symbol(self.locale)
        with localcontext(prec=len(match[0]) + 3):  # or Babel would round a long count
            return format_decimal(Decimal(match[0].replace(",", "")), locale=self.locale)

    def _as_text(self, value: object) -> object:
        if isinstance(value, int):
            return self.short_number(value)
        return self.number(value) if isinstance(value, float | Fraction) else value

    def name(self, name: str, n: int = 1) -> str | None:
        """The word for `n` of a well-known actor, bank or boat, if the language has one.

        >>> load_language("zh").name("wolf")
        '狼'
        """
        key = f"names.{name}"
        return self.form(key, n) if key in self.templates else None

    @cached_property
    def names(self) -> dict[str, str]:
        """The well-known actors, banks and boats, each under the word for one of it.

        >>> load_language("zh").names["狼"]
        'wolf'
        """
        names = [key.removeprefix("names.") for key in self.templates if key.startswith("names.")]
        return {self.name(name) or name: name for name in reversed(names)}  # the first one wins

    def commas(self, items: Iterable[str]) -> str:
        """Items in a row.

        >>> ENGLISH.commas("abc")
        'a, b, c'
        """
        return self("list.comma").join(items)

    def listing(self, items: Sequence[str], conjunction: str = "and", most: int = 50) -> str:
        """At most `most` items as a phrase. The conjunction is "and" or "or".

        >>> ENGLISH.listing("abcd", "or", most=2)
        'a, b or 2 more'
        """
        if len(items) > most:
            items = [*items[:most], self("list.more", n=len(items) - most)]
        if len(items) < 2:
            return "".join(items)
        return self(f"list.{conjunction}", first=self.commas(items[:-1]), last=items[-1])

    def in_runs(self, items: Sequence[str]) -> str:
        """Every item, but with only the ends of a run that differs in nothing but a number.

        >>> ENGLISH.in_runs(["farmer", *(f"hen {n}" for n in range(1, 9))])
        'farmer and hen 1 to hen 8'
        """
        runs: dict[str, list[str]] = {}
        for item in items:
            runs.setdefault(_DIGITS.sub("\0", item), []).append(item)
        parts = []
        for pattern, run in runs.items():
            first = int(digits[0]) if (digits := _DIGITS.search(run[0])) else 0
            in_turn = [pattern.replace("\0", str(first + n)) for n in range(len(run))]
            is_run = len(run) >= SHORTEST_RUN and run == in_turn
            parts += [self("list.run", first=run[0], last=run[-1])] if is_run else run
        return self.listing(parts if len(parts) < len(items) else items, most=len(items))

    def sentences(self, items: Iterable[str | None]) -> str:
        """Sentences as a paragraph, without the empty ones.

        >>> ENGLISH.sentences(["Go.", None, "Stop."])
        'Go. Stop.'
        """
        return self("list.between_sentences").join(filter(None, items))


@cache
def _locale(code: str) -> "Locale":
    from babel import Locale

    return Locale.parse(code.replace("-", "_"))


def load_language(language: FilePath) -> Language:
    """A built-in language by its code, or the one in a user's file."""
    if language in BUILT_IN:
        return _built_in(str(language))
    if not isinstance(language, str | os.PathLike):
        raise InputError(f"expected 'en', 'zh' or the path of a file, not {quote(language)}")
    if not os.path.lexists(language) and not Path(language).suffix:
        raise InputError(
            f"unknown language {quote(language)}; choose en or zh, or give the path of a file, "
            "which `statespace language -o FILE` starts for you"
        )
    with within(language):
        return _read_language(read_text(language))


def plural_forms(template: Template) -> list[str]:
    """A template's sentences: just one, unless it changes with its number."""
    return [template] if isinstance(template, str) else list(template.values())


def placeholders(template: Template) -> set[str]:
    """The names between braces, in any of a template's forms."""
    return {name for form in plural_forms(template) for name in _fields(form)}


@lru_cache(maxsize=1024)
def _fields(sentence: str) -> tuple[str, ...]:
    return tuple(name for _, name, _, _ in Formatter().parse(sentence) if name is not None)


def english_text() -> str:
    """The English file, for a translator to start from."""
    return _built_in_text("en")


def _built_in_text(code: str) -> str:
    """A built-in language is kept as a file for each topic. Together they are one language file."""
    basics = FOLDER / code / "basics.toml"  # it has the code, which must come first
    topics = sorted(set(basics.parent.glob("*.toml")) - {basics})
    return "\n".join(map(read_text, [basics, *topics]))


@cache
def _built_in(code: str) -> Language:
    templates = dict(_flatten(read_toml(_built_in_text(code))))
    return Language(templates.pop("language"), templates)


def _flatten(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Each template with its dotted key. A table of plural forms is one template."""
    for key, value in table.items():
        if isinstance(value, dict) and not value.keys() <= PLURAL_FORMS:
            yield from _flatten(value, f"{prefix}{key}.")
        elif value != {}:
            yield prefix + key, value


@lru_cache(maxsize=8)
def _read_language(text: str) -> Language:
    """The language in the text of a user's file."""
    templates = dict(_flatten(read_toml(text)))
    code = templates.pop("language", None)
    _require_locale(code)
    for line in read_text(RETIRED).splitlines():
        templates.pop(line, None)  # a comment is no key
    for key, template in templates.items():
        try:
            templates[key] = _read_template(key, template)
        except InputError as error:
            raise InputError(f"line {_line_of(text, key)}: {key}: {error}") from None
    return Language(code, templates)


def _require_locale(code: Any) -> None:
    from babel import UnknownLocaleError

    try:
        _locale(code if isinstance(code, str) else "")
    except (UnknownLocaleError, ValueError):
        raise InputError(
            f'the file must start with its language\'s code, as in language = "de", not {code!r}'
        ) from None


def _read_template(key: str, template: Any) -> Template:
    """A user's template, if it can stand in for the English one."""
    is_name = key.startswith("names.")  # a file may name any actor, bank or boat
    if not is_name and key not in ENGLISH.templates:
        raise unknown("sentence", key, ENGLISH.templates)
    english = "" if is_name else ENGLISH.templates[key]
    allowed = placeholders(english)
    counted = "n" in allowed or not isinstance(english, str)
    if template == "" and key != "list.between_sentences":
        raise InputError("it is blank; delete the line to keep the English")
    if not isinstance(template, dict):
        return _with_number(_read_sentence(template, allowed), allowed)
    if not (is_name or counted):
        raise InputError("it has no number {n}, so it cannot have plural forms")
    if "other" not in template:
        raise InputError("plural forms must include 'other'")
    forms = {form: _read_sentence(sentence, allowed) for form, sentence in template.items()}
    return forms | {"other": _with_number(forms["other"], allowed)}


def _with_number(sentence: str, allowed: set[str]) -> str:
    """A sentence that stands for any number must say which."""
    return f"{sentence} ({{n}})" if "n" in allowed and "n" not in _fields(sentence) else sentence


def _read_sentence(sentence: object, allowed: set[str]) -> str:
    """One sentence, if its placeholders are just the allowed ones."""
    if not isinstance(sentence, str):
        raise InputError(f"expected a sentence in quotes, not {quote(sentence)}")
    names = listing([f"{{{name}}}" for name in sorted(allowed)]) or "no placeholder"
    try:
        fields = [field[1:] for field in Formatter().parse(sentence) if field[1] is not None]
    except ValueError:
        raise InputError(f"a brace is not matched; this sentence takes {names}") from None
    for name, layout, conversion in fields:
        if name not in allowed or layout or conversion:
            raise InputError(f"the placeholder {{{name}}} is broken; this sentence takes {names}")
    # The number itself may go unsaid, as in "one state".
    if missing := allowed - {name for name, _, _ in fields} - {"n"}:
        raise InputError(f"the placeholder {{{min(missing)}}} is missing")
    return printable(sentence)


def _line_of(text: str, key: str) -> int:
    """The line that sets a dotted key. TOML's reader keeps no positions."""
    table = ""
    for line_number, line in enumerate(text.split("\n"), 1):
        if line.lstrip().startswith("["):
            table = line.strip()[1:].partition("]")[0].strip()
            path = table
        else:
            path = f"{table}.{line.partition('=')[0].strip()}".lstrip(".")
        if path.replace('"', "") == key or ("=" in line and key.startswith(f"{path}.")):
            return line_number
    return 1


ENGLISH = _built_in("en")
