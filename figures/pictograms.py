"""The contact sheet: every pictogram large and at 10 points, on each built-in theme."""

from math import ceil

from statespace.drawing.formats.figure import image, render
from statespace.drawing.paper.sheet import Sheet
from statespace.drawing.paper.theme import THEMES, Pen
from statespace.drawing.parts.tokens import picture_token, row
from statespace.drawing.pictures.library import BUILT_IN

WIDTH, COLUMNS, ROW = 520, 10, 66


def contact_sheet() -> bytes:
    def picture(name, theme, height):
        return picture_token(theme, name, 0.45 * height if name == "boat" else height)

    light = THEMES["light"]
    sheet = Sheet(light)
    top = ceil(len(BUILT_IN) / COLUMNS) * ROW + 10
    sheet.box([0, 0, WIDTH, top], Pen(light.paper))
    for index, name in enumerate(BUILT_IN):
        down, across = divmod(index, COLUMNS)
        x, feet = (across + 0.5) * WIDTH / COLUMNS, down * ROW + 52
        large = picture(name, light, 42)
        large.centre_on(sheet, x, feet - large.height / 2)
        sheet.text((x, feet + 8), name, light.small)
    for theme in THEMES.values():
        sheet.box([0, top, WIDTH, top + 42], Pen(theme.paper))
        small = [picture(name, theme, 10) for name in BUILT_IN]
        half = ceil(len(small) / 2)
        row(small[:half], gap=10).centre_on(sheet, WIDTH / 2, top + 12)
        row(small[half:], gap=10).centre_on(sheet, WIDTH / 2, top + 30)
        top += 42
    return image(render(sheet), "png")
