"""FORWARD to statespace.puzzles.prose"""

# ruff: noqa
from statespace.puzzles.prose import boat_sentences as boat_sentences
from statespace.puzzles.prose import ban_sentences as ban_sentences
from statespace.puzzles.prose import Task as Task
