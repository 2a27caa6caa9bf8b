"""FORWARD to statespace.language.sentences"""

# ruff: noqa
from statespace.language.sentences import FOLDER as FOLDER
from statespace.language.sentences import BUILT_IN as BUILT_IN
from statespace.language.sentences import PLURAL_FORMS as PLURAL_FORMS
from statespace.language.sentences import load_language as load_language
from statespace.language.sentences import english_text as english_text
from statespace.language.sentences import placeholders as placeholders
from statespace.language.sentences import ENGLISH as ENGLISH
