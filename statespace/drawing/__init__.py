"""Figures and exports: a `Scene` says what to show, a layout puts it on a `Sheet`, a format writes it."""
