"""Judges answers: `reading` makes a script, the `referee` plays it, and a `Verdict` tells of it."""
