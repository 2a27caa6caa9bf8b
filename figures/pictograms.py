"""The contact sheet: every pictogram large and at 10 points, on each built-in theme."""

from math import ceil

from statespace.drawing.formats.figure import image, render
from statespace.drawing.paper.sheet import Sheet
from statespace.drawing.paper.theme import THEMES, Pen
from statespace.drawing.parts.tokens import picture_token, row
from statespace.drawing.pictures.library import BUILT_IN

WIDTH, COLUMNS, ROW = 468, 5, 84


def contact_sheet() -> bytes:
    def picture(name, theme, height):
        return picture_token(theme, name, 0.6 * height if name == "boat" else height)

    light = THEMES["light"]
    sheet = Sheet(light)
    top = ceil(len(BUILT_IN) / COLUMNS) * ROW + 10
    sheet.box([0, 0, WIDTH, top], Pen(light.paper))
    for index, name in enumerate(BUILT_IN):
        down, across = divmod(index, COLUMNS)
        x, feet = (across + 0.5) * WIDTH / COLUMNS, down * ROW + 70
        large = picture(name, light, 60)
        large.centre_on(sheet, x, feet - large.height / 2)
        sheet.text((x, feet + 8), name, light.small)
    for theme in THEMES.values():
        sheet.box([0, top, WIDTH, top + 24], Pen(theme.paper))
        small = row([picture(name, theme, 10) for name in BUILT_IN], gap=10)
        small.centre_on(sheet, WIDTH / 2, top + 12)
        top += 24
    return image(render(sheet), "png")
