"""FORWARD to statespace.analysis.searches"""

# ruff: noqa
from statespace.analysis.searches import MOST_ROWS as MOST_ROWS
from statespace.analysis.searches import search as search
from statespace.analysis.searches import Search as Search
