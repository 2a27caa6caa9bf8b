"""The pictures that a `Problem` gives of its states. Those of one figure are drawn to one scale."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from statespace.drawing.paper.curves import around
from statespace.drawing.paper.sheet import Sheet
from statespace.drawing.paper.theme import Theme
from statespace.drawing.pictures.picture import Picture
from statespace.support.arrays import Array

LEAST_SIDE = 24.0  # of a square that is as large as the least picture that can be made out


def least_height(pictures: Sequence[Picture], theme: Theme) -> float:
    """Of the tallest, at which all can be made out and no text in them is below the least type."""
    width, height = _extent(pictures)
    scales = [theme.tiny / picture.smallest_type for picture in pictures if picture.smallest_type]
    return float(height * max([LEAST_SIDE * theme.scale / np.sqrt(width * height), *scales]))


class StatePictures:
    """Some pictures, the tallest of them `height` high or else as low as it may be.

    Attributes:
        size: of the room that holds any of them.
    """

    def __init__(self, pictures: Sequence[Picture], theme: Theme, height: float) -> None:
        self.theme, extent = theme, _extent(pictures)
        self.scale = max(height, least_height(pictures, theme)) / extent[1]
        self.size = extent * self.scale

    def draw(self, sheet: Sheet, picture: Picture, centre: Array, ink: str) -> None:
        """`ink` is what "currentColor" stands for."""
        inked = replace(picture, coat=ink)
        corners = around(centre, np.array([picture.width, picture.height]) * self.scale)
        sheet.picture(corners, inked.in_greys() if self.theme.grey else inked)


def _extent(pictures: Sequence[Picture]) -> Array:
    return np.max([(picture.width, picture.height) for picture in pictures], axis=0)
