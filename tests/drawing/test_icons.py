"""A user's icon is drawn as librsvg draws it, or it is refused."""

import io
import shutil
import subprocess

import numpy as np
import pytest
from PIL import Image
from readback import painted

import statespace as ss
from statespace.drawing.formats.figure import image, render
from statespace.drawing.paper.sheet import Sheet
from statespace.drawing.paper.theme import Pen
from statespace.drawing.pictures.library import BUILT_IN, load_picture

SIDE, MARGIN = 200, 20
BOX = 'viewBox="0 0 40 40"'
DISC = '<circle cx="20" cy="20" r="12" {}/>'.format
PEN = 'fill="none" stroke="navy" stroke-width="5"'
needs_librsvg = pytest.mark.skipif(not shutil.which("rsvg-convert"), reason="needs librsvg")


def svg(body, root=BOX):
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f"<svg {spaces} {root}>{body}</svg>"


def read(tmp_path, text):
    (path := tmp_path / "icon.svg").write_text(text)
    return load_picture(str(path))


def ours(picture):
    """Pixels, with a margin in which anything that spills would show."""
    size = np.array([round(picture.aspect * SIDE), SIDE])
    return painted(picture, np.array([[[0, 0], size]]) + MARGIN, size + 2 * MARGIN)


def theirs(text, aspect):
    command = f"rsvg-convert -b white -h {SIDE} -w {round(aspect * SIDE)}".split()
    png = subprocess.run(command, input=text.encode(), capture_output=True, check=True).stdout
    pixels = np.asarray(Image.open(io.BytesIO(png)).convert("RGB"), int)
    return np.pad(pixels, [(MARGIN, MARGIN), (MARGIN, MARGIN), (0, 0)], constant_values=255)


def assert_alike(drawn, expected):
    assert (expected < 240).any()
    assert (abs(drawn - expected).max(axis=2) > 100).sum() < 12  # edges are smoothed differently
    assert abs(drawn - expected).mean() < 1


DRAWN = {
    "huge radius": svg('<rect y="9" width="40" height="10" rx="999"/>'),
    "spill": svg('<circle cx="36" cy="5" r="20" fill="red"/>', 'viewBox="10 0 30 20"'),
    "open even-odd": svg(f'<path fill-rule="evenodd" {PEN} d="M5 5 20 30 35 5M5 36h30"/>'),
    "star": svg('<polygon fill-rule="evenodd" points="20,2 31,37 2,15 38,15 9,37"/>'),
    "holes": svg('<path fill-rule="evenodd" d="M2 2h30v30H2zM9 9h29v29H9zM12 20a5 5 0 110 .1z"/>'),
    "paint order": svg(DISC('fill="gold" stroke="red" stroke-width="9" paint-order="stroke"')),
    "origin": svg('<path d="M2 2h25v9z" transform="rotate(90)" transform-origin="center"/>'),
    "colour": svg('<g color="red"><g fill="currentcolor">' + DISC("") + "</g></g>"),
    "root's colour": svg(DISC('fill="currentColor"'), f'{BOX} style="color:teal"'),
    "transparent": svg(DISC('fill="transparent" stroke="#00f8" stroke-width="4"')),
    "rgba": svg(
        DISC('fill="rgba(255, 0, 0, .5)"') + '<rect width="9" height="9" fill="hsl(90,50%,40%)"/>'
    ),
    "opacity": svg(f'<g opacity=".5">{DISC("")}</g>'),
    "per cent": svg('<rect x="10%" width="50%" height="75%"/>', 'viewBox="0 0 40 20" width="100%"'),
    "units": svg('<circle cx="5mm" cy="9pt" r="0.1in"/>', 'width="36pt" height="12.7mm"'),
    "mitres": svg(f'<path {PEN} d="M4 34 12 9l8 25M26 36l3-28 3 28"/>'),
    "caps": svg(
        f'<g {PEN}><path stroke-linecap="square" d="M9 9h20"/>'
        '<path stroke-linecap="round" d="M9 25h0m9 0z"/></g>'
    ),
    "transforms": svg(
        '<g transform="translate(9)skewX(20),scale(1 2)"><path d="M01 2h9.v9z l-5 9h9z"/></g>'
    ),
    "use": svg('<defs><path id="a" d="M0 0h9v9z"/></defs><use xlink:href="#a" x="9" fill="red"/>'),
    "Figma": svg(
        '<g clip-path="url(#clip0_1_2)"><path d="M-5 9H30V50H9Z" fill="#D9534F"/></g><defs>'
        '<clipPath id="clip0_1_2"><rect width="40" height="40" fill="white"/></clipPath></defs>',
        f'width="40" height="40" {BOX} fill="none"',
    ),
    "Illustrator": svg(
        "<style>\n\t.st0{fill:#F7931E;}"
        "\n\t.st0,.st1{stroke:#000;stroke-miterlimit:10;}\n</style>"
        + DISC('class="st0" fill="blue"'),
        f'version="1.1" id="Layer_1" x="0px" y="0px" {BOX} '
        'style="enable-background:new 0 0 40 40;" xml:space="preserve"',
    ),
    "Inkscape": svg(
        '<i:namedview/><defs id="defs1"/><g i:label="A" transform="matrix(1.01,0,0,0.99,1,0)">'
        + DISC(
            'style="font-variation-settings:normal;opacity:1;vector-effect:none;fill:#00ff00;'
            'stroke:#000000;stroke-dasharray:none;-inkscape-stroke:none;stop-color:#000000"'
        )
        + "</g>",
        f'width="40mm" height="40mm" {BOX} xmlns:i="http://www.inkscape.org/namespaces/inkscape"',
    ),
}


@needs_librsvg
@pytest.mark.parametrize("name", DRAWN)
def test_an_svg_is_drawn_as_librsvg_draws_it_in_figures_and_on_the_page(tmp_path, name):
    picture = read(tmp_path, DRAWN[name])
    # Older versions of librsvg know no transform-origin.
    spelt_out = DRAWN[name].replace('(90)" transform-origin="center"', '(90 20 20)"')
    expected = theirs(spelt_out, picture.aspect)
    assert_alike(ours(picture), expected)
    root = f'viewBox="0 0 {picture.width} {picture.height}" color="{picture.coat}"'
    page = svg(picture.symbol("p") + '<use href="#p"/>', root)
    assert_alike(theirs(page, picture.aspect), expected)


@needs_librsvg
@pytest.mark.parametrize("name", ["spill", "star", "caps", "root's colour", "png"])
def test_an_svg_file_holds_an_icon_as_a_png_file_does(tmp_path, name):
    Image.radial_gradient("L").crop((0, 0, 200, 150)).save(png := tmp_path / "icon.png")
    picture = load_picture(str(png)) if name == "png" else read(tmp_path, DRAWN[name])
    size, sheet = np.array([round(picture.aspect * SIDE), SIDE]), Sheet(ss.Theme())
    sheet.box([[0, 0], size + 2 * MARGIN], Pen("#ffffff"))
    sheet.picture(np.array([[0, 0], size]) + MARGIN, picture)
    command = ["rsvg-convert", "-h", str(SIDE + 2 * MARGIN)]
    shown = subprocess.check_output(command, input=image(render(sheet), "svg"))
    assert_alike(np.asarray(Image.open(io.BytesIO(shown)).convert("RGB"), int), ours(picture))


@needs_librsvg
@pytest.mark.parametrize("name", ["knight", "lion", "cow"])
def test_so_is_a_pictogram(name):
    picture = load_picture(name)
    assert_alike(ours(picture), theirs(BUILT_IN[name].read_text(), picture.aspect))


@pytest.mark.parametrize(
    ("body", "complaint"),
    [
        ("<image/>", "cannot have <image>; save it as a PNG"),
        ("<text>a<tspan>b</tspan></text>", "text with elements inside"),
        ('<g font-style="italic"><text y="20">a</text></g>', "font-style"),
        ('<use href="#a"/>', "a <use> of '#a'"),
        ('<g id="a"><use href="#a"/></g>', "refers to itself"),
        (DISC('fill="url(#shade)"'), "the paint"),
        (DISC('stroke="red" vector-effect="non-scaling-stroke"'), "vector-effect"),
        (DISC('stroke="red" stroke-dasharray="2 1"'), "stroke-dasharray"),
        (DISC('stroke="red" opacity=".5"'), "one opacity"),
        (DISC('stroke="red" transform="scale(1 3)"'), "stretched"),
        (DISC('style="mix-blend-mode:multiply"'), "mix-blend-mode"),
        (DISC('style="rotate:9deg"'), "'rotate'"),
        ("<style>g > circle {fill:red}</style>" + DISC(""), "the style rule"),
        (
            '<clipPath id="c"><rect width="20" height="40"/></clipPath>'
            + DISC('clip-path="url(#c)"'),
            "clip-path",
        ),
        ('<path d="M0 0L"/>', "not an SVG that can be read"),
        ('<path d="L4 4 5 0"/>', "not an SVG that can be read"),
        ('<path d="M0 0L1e999 4 5 0"/>', "not an SVG that can be read"),
        ("<g>", "not an SVG that can be read"),
        ("<circle/>", "the picture is empty"),
    ],
)
def test_what_cannot_be_drawn_rightly_is_refused(tmp_path, body, complaint):
    with pytest.raises(ss.InputError, match=rf"icon\.svg: .*{complaint}"):
        read(tmp_path, svg(body))


@needs_librsvg
@pytest.mark.parametrize("look", ['x="2"', 'x="50%" text-anchor="middle" font-weight="bold"'])
def test_text_stands_where_librsvg_puts_it(tmp_path, look):
    text = svg(
        f'<text y="20" dy=".5em" font-size="12" font-family="DejaVu Sans" {look}>$3 $</text>'
    )
    inked = [np.argwhere(x[..., 0] < 128) for x in (ours(read(tmp_path, text)), theirs(text, 1))]
    for measure in np.min, np.mean, np.max:
        assert measure(inked[0], axis=0) == pytest.approx(measure(inked[1], axis=0), abs=3)


def test_a_picture_knows_its_smallest_type(tmp_path):
    body = '<text y="9">a</text><g font-size="10"><text y="40" transform="scale(.5)">b</text></g>'
    assert read(tmp_path, svg(body)).smallest_type == 5


def test_a_png_of_16_bits_keeps_its_greys(tmp_path):
    Image.fromarray(np.full((8, 8), 0x4000, np.uint16)).save(tmp_path / "deep.png")
    assert ours(load_picture(str(tmp_path / "deep.png")))[99, 99].tolist() == [0x40] * 3


def test_a_photo_is_turned_as_its_camera_says(tmp_path):
    photo, exif = Image.new("RGB", (40, 20), "blue"), Image.Exif()
    photo.paste("red", (0, 0, 20, 20))
    exif[0x0112] = 6  # its left side is the top
    photo.save(tmp_path / "photo.png", exif=exif)
    pixels = ours(load_picture(str(tmp_path / "photo.png")))
    assert pixels[[50, 190], 70].tolist() == [[255, 0, 0], [0, 0, 255]]
