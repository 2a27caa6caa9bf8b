"""FORWARD to statespace.drawing.parts.legend"""

# ruff: noqa
from statespace.drawing.parts.legend import MOST_RULES as MOST_RULES
from statespace.drawing.parts.legend import MOST_ACTORS as MOST_ACTORS
from statespace.drawing.parts.legend import Entry as Entry
from statespace.drawing.parts.legend import entries as entries
from statespace.drawing.parts.legend import cast_entries as cast_entries
from statespace.drawing.parts.legend import who_is_who as who_is_who
from statespace.drawing.parts.legend import key as key
from statespace.drawing.parts.legend import _lines as _lines
from statespace.drawing.parts.legend import _states as _states
from statespace.drawing.parts.legend import _users_own as _users_own
