"""A `Scene` says what to show, a layout puts it on a `Sheet`, and a format writes it."""
