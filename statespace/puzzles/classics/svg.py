"""What the classics' pictures share: the pictograms' outline, and a size of type."""

OUTLINE = "#27303a"
TYPE = 10  # the size of the smallest text, which sets how small a picture may be drawn


def svg(width: float, height: float, shapes: list[str]) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:g} {height:g}" '
        f'stroke="{OUTLINE}" stroke-width="0.7" stroke-linejoin="round" stroke-linecap="round">'
        f"{''.join(shapes)}</svg>"
    )


def rect(x: float, y: float, width: float, height: float, fill: str, radius: float) -> str:
    size = f'width="{width:g}" height="{height:g}" rx="{radius:g}"'
    return f'<rect x="{x:g}" y="{y:g}" {size} fill="{fill}"/>'


def text(x: float, y: float, words: str, fill: str = "currentColor", bold: bool = False) -> str:
    """Centred on x, with its baseline at y."""
    look = f'font-size="{TYPE}" font-weight="{"bold" if bold else "normal"}" fill="{fill}"'
    return f'<text x="{x:g}" y="{y:g}" text-anchor="middle" stroke="none" {look}>{words}</text>'
