"""FORWARD to statespace.checking.verdicts"""

# ruff: noqa
from statespace.checking.verdicts import Marks as Marks
