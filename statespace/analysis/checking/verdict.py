"""FORWARD to statespace.checking.verdicts"""

# ruff: noqa
from statespace.checking.verdicts import MOST_SHOWN as MOST_SHOWN
from statespace.checking.verdicts import Verdict as Verdict
