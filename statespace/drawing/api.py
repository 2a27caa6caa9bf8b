"""FORWARD to statespace.api"""

# ruff: noqa
from statespace.api import draw as draw
from statespace.api import explorer as explorer
from statespace.api import export as export
from statespace.api import storyboard as storyboard
from statespace.api import to_pydot as to_pydot
