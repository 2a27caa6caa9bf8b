"""Text as outlines, for where a font cannot go: inside a picture, or into pdfLaTeX."""

from functools import lru_cache

from matplotlib.path import Path
from matplotlib.textpath import TextPath, text_to_path

from statespace.drawing.paper.typeface import Typeface, quiet_fonts

EM = 100  # the type size that outlines are given at
VERBS = {Path.MOVETO: "M", Path.LINETO: "L", Path.CURVE3: "Q", Path.CURVE4: "C"}


@lru_cache(maxsize=1024)
def lettering(text: str, typeface: Typeface, bold: bool = False) -> tuple[str, float]:
    """The SVG path data of a line whose baseline starts at (0, 0), and its width."""
    font = typeface.properties(text, EM, bold)
    with quiet_fonts():
        width, _, _ = text_to_path.get_text_width_height_descent(text, font, ismath=False)
        return path_data(TextPath((0, 0), text.replace("$", r"\$"), prop=font)), width


def path_data(path: Path) -> str:
    """Matplotlib's y runs up, and SVG's runs down."""
    return "".join(
        VERBS[code] + " ".join(f"{x:.3f} {-y:.3f}" for x, y in points.reshape(-1, 2))
        if code in VERBS
        else "Z"
        for points, code in path.iter_segments(simplify=False)
    )
