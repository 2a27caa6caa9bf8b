"""FORWARD to statespace.space.census"""

# ruff: noqa
from statespace.space.census import Totals as Totals
from statespace.space.census import Census as Census
from statespace.space.census import Answers as Answers
