"""Enumerate, count, solve and draw river-crossing puzzles.

>>> import statespace as ss
>>> space = ss.explore("wolf-goat-cabbage")
>>> space.summary().safe, len(space.shortest_path())
(10, 7)
"""

import lazy_loader

__version__ = "0.3.0"

# The public names are in __init__.pyi. Each is imported on first use, so that a command pays
# only for the libraries that it needs.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
