"""FORWARD to statespace.analysis.alignment"""

# ruff: noqa
from statespace.analysis.alignment import Path as Path
from statespace.analysis.alignment import Meeting as Meeting
from statespace.analysis.alignment import Fork as Fork
from statespace.analysis.alignment import meetings as meetings
from statespace.analysis.alignment import forks as forks
from statespace.analysis.alignment import rows as rows
