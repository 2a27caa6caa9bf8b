"""Type is measured and broken in fonts that have its glyphs, and themes paint everything."""

import io
import subprocess

import numpy as np
import pytest
from fontTools.ttLib import TTFont
from matplotlib import font_manager
from measuring import laid_out
from PIL import Image

import statespace as ss

needs_noto = pytest.mark.skipif(
    not any("NotoSansCJK" in file for file in font_manager.findSystemFonts()),
    reason="needs Noto Sans CJK",
)


def test_lines_break_at_spaces_and_by_chinese_rules():
    typeface = ss.Theme().typeface
    assert typeface.wrap("a wolf and a goat", typeface.width("a wolf an", 9), 9) == [
        "a wolf",
        "and a",
        "goat",
    ]
    text = "农夫带羊过河，然后（独自）返回。再带狼过河！"
    for characters in range(3, 12):
        width = typeface.width("农" * characters, 9)
        lines = typeface.wrap(text, width, 9)
        assert "".join(lines) == text and typeface.widest(lines, 9) <= width + 1e-6
        assert not any(line[0] in "，。）！" or line[-1] == "（" for line in lines)


def test_text_gets_a_font_that_has_its_glyphs_or_one_warning(tmp_path):
    with pytest.warns(UserWarning, match="install") as caught:
        figure = ss.draw("soldiers", tmp_path / "s.png", title="⚓ \U0010fffc", font="DejaVu Serif")
    families = figure.axes[0].texts[0].get_fontfamily()
    fonts = [font_manager.get_font(font_manager.findfont(family)) for family in families[:-1]]
    assert (len(caught), families[0]) == (1, "DejaVu Serif")
    assert any(font.get_char_index(ord("⚓")) for font in fonts)


@pytest.mark.parametrize("suffix", ["png", "tex", "gif"])
def test_right_to_left_text_is_refused_where_it_would_be_backwards(tmp_path, monkeypatch, suffix):
    monkeypatch.setattr("statespace.drawing.paper.typeface.SETS_ANY_SCRIPT", False)
    graph = ss.Problem(0, lambda n: {"on": 1}, lambda n: n)
    with pytest.raises(ss.InputError, match="right-to-left"):
        ss.export(graph, tmp_path / f"a.{suffix}", title="הזאב")
    assert not list(tmp_path.iterdir())
    assert "הזאב" in ss.to_pydot(graph, title="הזאב").to_string()


def test_themes_paint_everything():
    def colours(theme):
        pens = [shape.pen for shape in laid_out("missionaries", view="all", theme=theme).shapes]
        return {colour for pen in pens for colour in (pen.fill, pen.stroke) if colour}

    assert all(len(set(bytes.fromhex(colour[1:]))) == 1 for colour in colours("print"))
    assert not colours("dark") & colours("light")
    own = ss.Theme(accent="crimson", water=(0, 1, 1), transparent=True)
    assert {"#dc143c", "#00ffff"} <= colours(own) and ss.Theme().accent not in colours(own)
    assert laid_out("soldiers", theme=own).shapes[0].pen.fill is None


@pytest.mark.parametrize(
    "wrong", [{"ink": "blurple"}, {"ink": None}, {"paths": []}, {"type_size": 5}, {"grey": "very"}]
)
def test_a_wrong_theme_is_refused(wrong):
    with pytest.raises(ss.InputError, match=f"^{next(iter(wrong))}: "):
        ss.Theme(**wrong)


def test_a_font_may_be_given_as_a_file(tmp_path):
    font = TTFont(font_manager.findfont("DejaVu Sans Mono"))
    for record in font["name"].names:  # so that no installed font can stand in for it
        record.string = record.toUnicode().replace("DejaVu", "Ferry")
    font.save(tmp_path / "own.ttf")
    ss.draw("soldiers", tmp_path / "s.pdf", font=str(tmp_path / "own.ttf"))
    assert b"FerrySansMono" in (tmp_path / "s.pdf").read_bytes()
    typeface = ss.Theme(font=tmp_path / "own.ttf").typeface
    assert typeface.width("iii", 9) == typeface.width("WWW", 9)

    (tmp_path / "text.ttf").write_text("no font")
    with pytest.raises(ss.InputError, match=r"text\.ttf is not a font"):
        ss.draw("soldiers", font=str(tmp_path / "text.ttf"))


def printed(file):
    """The first page as Ghostscript prints it: how dark each pixel is."""
    command = ["gs", "-q", "-dPDFSTOPONERROR", "-sDEVICE=pnggray", "-r144", "-dLastPage=1", "-o-"]
    png = subprocess.check_output([*command, file])
    return 255 - np.asarray(Image.open(io.BytesIO(png))).astype(int)


@needs_noto
@pytest.mark.parametrize("searched", [False, True])
def test_a_printer_draws_every_chinese_character(tmp_path, searched):
    subject = ss.search(ss.load("soldiers", n=1), "bfs") if searched else "soldiers"
    options = {"language": "zh", "font": "Noto Sans CJK SC", "title": "狼羊菜过河", "legend": False}
    ss.export(subject, file := tmp_path / "a.pdf", **options)
    side = 2 * ss.Theme().title_size  # of a character, in pixels; they begin at the margin
    title = printed(file)[14 : 14 + int(side), 12 : 12 + int(5 * side)]
    assert min(part.mean() for part in np.array_split(title, 5, axis=1)) > 40
    assert subprocess.run(["pdffonts", file], capture_output=True, check=True).stderr == b""


def test_a_pdf_holds_truetype_where_it_can(tmp_path):
    ss.export("soldiers", file := tmp_path / "a.pdf", title="$x$", math=True)
    fonts = subprocess.check_output(["pdffonts", file], text=True)
    assert "TrueType" in fonts and "Type 3" not in fonts


@needs_noto
@pytest.mark.parametrize(
    ("code", "face"),
    [("en", "SC"), ("zh", "SC"), ("zh-TW", "TC"), ("zh-Hant-HK", "HK"), ("ja", "JP"), ("ko", "KR")],
)
def test_chinese_characters_take_the_forms_of_the_figures_language(tmp_path, code, face):
    (language := tmp_path / "own.toml").write_text(f'language = "{code}"')
    figure = ss.draw("soldiers", title="骨", language=language, depth=0)
    family = figure.axes[0].texts[0].get_fontfamily()[1]
    assert (
        font_manager.get_font(font_manager.findfont(family)).family_name == f"Noto Sans CJK {face}"
    )
