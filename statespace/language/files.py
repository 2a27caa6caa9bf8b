"""FORWARD to statespace.language.sentences"""

# ruff: noqa
from statespace.language.sentences import FOLDER as FOLDER
from statespace.language.sentences import BUILT_IN as BUILT_IN
from statespace.language.sentences import PLURAL_FORMS as PLURAL_FORMS
from statespace.language.sentences import load_language as load_language
from statespace.language.sentences import english_text as english_text
from statespace.language.sentences import placeholders as placeholders
from statespace.language.sentences import _built_in as _built_in
from statespace.language.sentences import _flat as _flat
from statespace.language.sentences import _checked as _checked
from statespace.language.sentences import _require_plural_rule as _require_plural_rule
from statespace.language.sentences import _checked_template as _checked_template
from statespace.language.sentences import _checked_sentence as _checked_sentence
from statespace.language.sentences import _line_of as _line_of
from statespace.language.sentences import ENGLISH as ENGLISH
