"""FORWARD to statespace.drawing.parts.cards"""

# ruff: noqa
from statespace.drawing.parts.cards import PAD as PAD
from statespace.drawing.parts.cards import SIDE_PAD as SIDE_PAD
from statespace.drawing.parts.cards import RADIUS as RADIUS
from statespace.drawing.parts.cards import GOAL_RING as GOAL_RING
from statespace.drawing.parts.cards import HIGHLIGHT_RING as HIGHLIGHT_RING
from statespace.drawing.parts.cards import NARROWEST_TEXT as NARROWEST_TEXT
from statespace.drawing.parts.cards import WIDEST_TEXT as WIDEST_TEXT
from statespace.drawing.parts.cards import NIGHT as NIGHT
from statespace.drawing.parts.cards import DECK as DECK
from statespace.drawing.parts.cards import FADED as FADED
from statespace.drawing.parts.cards import shows_rivers as shows_rivers
from statespace.drawing.parts.cards import shows_pictures as shows_pictures
from statespace.drawing.parts.cards import picture_heights as picture_heights
from statespace.drawing.parts.cards import Cards as Cards
from statespace.drawing.parts.cards import rule_token as rule_token
