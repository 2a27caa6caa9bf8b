"""A builder makes a scene, a layout puts that on a sheet, and a format writes the sheet.

`options` says what a user may ask for. `builders.dispatch` picks the builder, and `rendering` the
layout and the format, unless `graphviz` draws. The public calls are in `statespace.api`.
"""
