"""FORWARD to statespace.space.conversions"""

# ruff: noqa
from statespace.space.conversions import to_networkx as to_networkx
from statespace.space.conversions import node_link_data as node_link_data
from statespace.space.conversions import _filled as _filled
from statespace.space.conversions import _objects as _objects
from statespace.space.conversions import _collector_paused as _collector_paused
