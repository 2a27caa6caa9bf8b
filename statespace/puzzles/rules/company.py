"""FORWARD to statespace.puzzles.rules.laws"""

# ruff: noqa
from statespace.puzzles.rules.laws import Company as Company
from statespace.puzzles.rules.laws import company_type as company_type
