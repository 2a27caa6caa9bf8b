"""FORWARD to statespace.drawing.parts.legend"""

# ruff: noqa
from statespace.drawing.parts.legend import MOST_RULES as MOST_RULES
from statespace.drawing.parts.legend import MOST_ACTORS as MOST_ACTORS
from statespace.drawing.parts.legend import Entry as Entry
from statespace.drawing.parts.legend import entries as entries
from statespace.drawing.parts.legend import cast_entries as cast_entries
from statespace.drawing.parts.legend import who_is_who as who_is_who
from statespace.drawing.parts.legend import key as key
