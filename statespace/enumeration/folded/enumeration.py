"""FORWARD to statespace.enumeration.folded.class_graphs"""

# ruff: noqa
from statespace.enumeration.folded.class_graphs import FoldedEnumeration as FoldedEnumeration
