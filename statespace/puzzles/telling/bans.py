"""FORWARD to statespace.puzzles.prose"""

# ruff: noqa
from statespace.puzzles.prose import NAME_THEIR_PLACE as NAME_THEIR_PLACE
from statespace.puzzles.prose import ABOUT_THE_PAST as ABOUT_THE_PAST
from statespace.puzzles.prose import COUNTED as COUNTED
from statespace.puzzles.prose import Name as Name
from statespace.puzzles.prose import Bans as Bans
from statespace.puzzles.prose import _shape as _shape
from statespace.puzzles.prose import _conditions as _conditions
from statespace.puzzles.prose import _in_whole_numbers as _in_whole_numbers
from statespace.puzzles.prose import _amount as _amount
from statespace.puzzles.prose import _is_whole as _is_whole
from statespace.puzzles.prose import _is_party as _is_party
