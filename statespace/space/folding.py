"""FORWARD to statespace.space.machinery"""

# ruff: noqa
from statespace.space.machinery import FEW_PLACINGS as FEW_PLACINGS
from statespace.space.machinery import LEAST_GAIN as LEAST_GAIN
from statespace.space.machinery import FEW_PATTERNS as FEW_PATTERNS
from statespace.space.machinery import ADVICE as ADVICE
from statespace.space.machinery import Folding as Folding
from statespace.space.machinery import SpaceCore as SpaceCore
