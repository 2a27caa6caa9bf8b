"""FORWARD to statespace.analysis.sweeps"""

# ruff: noqa
from statespace.analysis.sweeps import RESULTS as RESULTS
from statespace.analysis.sweeps import sweep as sweep
from statespace.analysis.sweeps import sweep_over as sweep_over
from statespace.analysis.sweeps import SweepCore as SweepCore
from statespace.analysis.sweeps import Sweep as Sweep
