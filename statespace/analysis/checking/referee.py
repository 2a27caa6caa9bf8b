"""FORWARD to statespace.checking.referee"""

# ruff: noqa
from statespace.checking.referee import MOST_KEPT as MOST_KEPT
from statespace.checking.referee import Fault as Fault
from statespace.checking.referee import Play as Play
from statespace.checking.referee import play as play
from statespace.checking.referee import states_of as states_of
