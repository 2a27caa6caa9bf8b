"""FORWARD to statespace.space.conversions"""

# ruff: noqa
from statespace.space.conversions import FACTS as FACTS
from statespace.space.conversions import BRIEF_FACTS as BRIEF_FACTS
from statespace.space.conversions import Column as Column
from statespace.space.conversions import state_records as state_records
from statespace.space.conversions import state_table as state_table
