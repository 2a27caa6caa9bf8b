"""FORWARD to statespace.analysis.search_tree"""

# ruff: noqa
from statespace.analysis.search_tree import Estimate as Estimate
from statespace.analysis.search_tree import BYTES_PER_NODE as BYTES_PER_NODE
from statespace.analysis.search_tree import LARGE_STATE as LARGE_STATE
from statespace.analysis.search_tree import Node as Node
from statespace.analysis.search_tree import Tree as Tree
