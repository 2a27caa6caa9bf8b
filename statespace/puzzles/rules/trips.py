"""FORWARD to statespace.puzzles.rules.scope"""

# ruff: noqa
from statespace.puzzles.rules.scope import ABOARD as ABOARD
from statespace.puzzles.rules.scope import ORIGIN as ORIGIN
from statespace.puzzles.rules.scope import DESTINATION as DESTINATION
from statespace.puzzles.rules.scope import FIRST_BANK as FIRST_BANK
from statespace.puzzles.rules.scope import MOST_ELAPSED as MOST_ELAPSED
from statespace.puzzles.rules.scope import Memory as Memory
from statespace.puzzles.rules.scope import slots as slots
from statespace.puzzles.rules.scope import BankScope as BankScope
from statespace.puzzles.rules.scope import TripScope as TripScope
