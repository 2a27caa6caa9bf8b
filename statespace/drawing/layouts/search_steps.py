"""FORWARD to statespace.drawing.layouts.search_pages"""

# ruff: noqa
from statespace.drawing.layouts.search_pages import RING as RING
from statespace.drawing.layouts.search_pages import PAD as PAD
from statespace.drawing.layouts.search_pages import NARROWEST as NARROWEST
from statespace.drawing.layouts.search_pages import LEAST_CARDS as LEAST_CARDS
from statespace.drawing.layouts.search_pages import _OWNER as _OWNER
from statespace.drawing.layouts.search_pages import step_sheets as step_sheets
from statespace.drawing.layouts.search_pages import _owner as _owner
from statespace.drawing.layouts.search_pages import _ring_states as _ring_states
from statespace.drawing.layouts.search_pages import _ring as _ring
from statespace.drawing.layouts.search_pages import _visiting_pen as _visiting_pen
from statespace.drawing.layouts.search_pages import _waiting_pen as _waiting_pen
from statespace.drawing.layouts.search_pages import _Panel as _Panel
