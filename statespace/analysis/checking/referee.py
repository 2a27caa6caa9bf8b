"""FORWARD to statespace.checking.referee"""

# ruff: noqa
from statespace.checking.referee import MOST_KEPT as MOST_KEPT
from statespace.checking.referee import Fault as Fault
from statespace.checking.referee import Play as Play
from statespace.checking.referee import play as play
from statespace.checking.referee import _gets_further as _gets_further
from statespace.checking.referee import states_of as states_of
from statespace.checking.referee import _played as _played
from statespace.checking.referee import _opens_a_chain as _opens_a_chain
from statespace.checking.referee import _is_stray as _is_stray
