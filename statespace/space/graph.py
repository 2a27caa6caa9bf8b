"""FORWARD to statespace.space.conversions"""

# ruff: noqa
from statespace.space.conversions import to_networkx as to_networkx
