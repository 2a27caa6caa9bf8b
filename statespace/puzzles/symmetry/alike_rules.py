"""FORWARD to statespace.puzzles.symmetry.families"""

# ruff: noqa
from statespace.puzzles.symmetry.families import generators as generators
from statespace.puzzles.symmetry.families import twin_rules as twin_rules
from statespace.puzzles.symmetry.families import rules_of_classes as rules_of_classes
