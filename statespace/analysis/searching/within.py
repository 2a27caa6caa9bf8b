"""FORWARD to statespace.analysis.searches"""

# ruff: noqa
from statespace.analysis.searches import search_view as search_view
