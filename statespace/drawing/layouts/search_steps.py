"""FORWARD to statespace.drawing.layouts.search_pages"""

# ruff: noqa
from statespace.drawing.layouts.search_pages import RING as RING
from statespace.drawing.layouts.search_pages import PAD as PAD
from statespace.drawing.layouts.search_pages import NARROWEST as NARROWEST
from statespace.drawing.layouts.search_pages import LEAST_CARDS as LEAST_CARDS
from statespace.drawing.layouts.search_pages import step_sheets as step_sheets
