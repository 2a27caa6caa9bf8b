"""The pictograms, and users' own icons, as they are read and as they come out in pixels."""

import os
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.transforms import Affine2D
from PIL import Image
from readback import painted

import statespace as ss
from statespace.drawing.formats.artists import artists_of
from statespace.drawing.paper.sheet import Sheet
from statespace.drawing.pictures.library import BUILT_IN, COATS, load_picture
from statespace.drawing.pictures.nouns import NOUNS, picture_named

PROMISED = """farmer wolf goat cabbage fox chicken rice missionary cannibal man woman boy girl
    soldier officer thief walker dog lion bag boat torch
    person king queen knight merchant cat mouse rabbit cow pig bear monkey duck cheese box"""
RED, BLUE, WHITE = [255, 0, 0], [0, 0, 255], [255, 255, 255]


def rendered(picture, height=40, ground="white", mirrored=False, margin=0):
    """Pixels `[y, x, channel]` of a picture in the middle of a square, or of a wider box."""
    size = np.array([picture.aspect, 1]) * height
    canvas = np.ceil(np.maximum(size, height)) + 2 * margin
    box = np.array([canvas - size, canvas + size]) / 2
    return painted(picture, [box], canvas, ground, mirrored)


def icon(tmp_path, body, root='viewBox="0 0 40 40"'):
    path = tmp_path / "icon.svg"
    path.write_text(f'<svg xmlns="http://www.w3.org/2000/svg" {root}>{body}</svg>')
    return str(path)


def test_every_copy_of_a_picture_is_painted(tmp_path):
    picture = load_picture(icon(tmp_path, '<rect width="40" height="40" fill="#f00"/>'))
    corners = np.array([[[0, 0], [10, 10]], [[30, 0], [40, 10]], [[10, 20], [20, 30]]])
    is_red = (painted(picture, corners, (40, 40))[5::10, 5::10] == RED).all(axis=-1)
    assert np.argwhere(is_red).tolist() == [[0, 0], [0, 3], [2, 1]]


def test_a_picture_in_the_legend_does_not_lift_its_copies_over_the_boat():
    sheet, boxes = Sheet(ss.Theme()), np.array([[0, 0, 40, 40], [0, 20, 60, 40], [70, 0, 110, 40]])
    for part, name, box in zip(["aboard", "aboard", "legend"], ["man", "boat", "man"], boxes):
        with sheet.part(part):
            sheet.picture(box, load_picture(name))
    ((_, man), (_, boat), _) = artists_of(sheet.shapes, sheet.typeface, Affine2D())
    assert man and boat  # each is drawn in its turn


def test_the_set_is_whole_and_small():
    assert set(PROMISED.split()) <= set(NOUNS) == set(BUILT_IN)
    assert max(len(load_picture(name).symbol(name)) for name in BUILT_IN) < 6_000


def test_each_is_told_from_the_others_at_10_points_in_black_and_white():
    names = sorted(set(BUILT_IN) - {"boat"})  # which is wider than any
    printed = {name: rendered(load_picture(name, grey=True), 21) for name in names}  # at 150 dpi
    assert all((pixels == pixels[..., :1]).all() for pixels in printed.values())
    for a, b in combinations(names, 2):
        inked = (printed[a] < 250) | (printed[b] < 250)
        assert abs(printed[a] - printed[b])[inked].mean() > 35, (a, b)


def test_a_guard_is_dark_and_a_thief_is_light_where_no_detail_shows():
    guard, thief = (rendered(load_picture(name, grey=True), 21) for name in ("officer", "thief"))
    assert np.median(thief[thief < 250]) > np.median(guard[guard < 250]) + 50


@pytest.mark.parametrize("name", BUILT_IN)
def test_each_stays_in_its_box_and_shows_on_a_dark_ground(name):
    picture = load_picture(name)
    assert not picture.spills
    on_black = rendered(picture, 48, "black", margin=6).max(axis=2)
    rows, columns = np.nonzero(on_black > 20)
    assert np.ptp(rows) <= 48 and np.ptp(columns) <= 48 * picture.aspect + 1
    assert (on_black > 100).sum() > 0.4 * len(rows)


def test_a_coat_changes_the_clothes_alone():
    for name in ("man", "woman"):
        usual, red = rendered(load_picture(name)), rendered(load_picture(name, "#ff0000"))
        assert (red == RED).all(axis=2).sum() > 60
        assert (usual[:15] == red[:15]).all()
    greys = [int(load_picture("man", coat, grey=True).coat[1:3], 16) for coat in COATS]
    assert min(abs(np.diff(greys))) > 40


@pytest.mark.parametrize(
    ("picture", "names"),
    [
        ("wolf", "Wolves; BIG_BAD_WOLF; wolf_b; wolf (hungry); 狼; 大灰狼; 狼甲; 狼2"),
        ("dog", "bigDog; dog_small; the farmer's dog; police-dog; Puppies; 农夫的狗; 小狗"),
        ("knight", "red_knight; KnightBlue; knight_of_the_lion; Sir Kay; 红衣骑士; 骑士们"),
        ("lion", "old_lion; king_lion; lion1a"),
        ("goose", "geese; Mother Goose"),
        ("man", "Dad; old_men; Mr Okoye; husband_II; 爸爸"),
        ("woman", "wife_12; mum; farmers_wife; Mrs. Lee; 妈妈"),
        ("farmer", "Farmer John; Bob the farmer; sheep_farmer; farmer with a goat"),
        ("officer", "cop; policemen; 警察"),
        ("person", "adults; people; lion_tamer; zoo_keeper; 大人"),
        ("grain", "grain; beans; 粮食"),
        ("corn", "corn; 玉米"),
        ("bag", "bag_of_corn; sacks"),
        ("mouse", "mice; 老鼠"),
        (None, "a; h1; 12; s; manager; Alice; Catherine; _; red; Émile; Zoë"),
        (None, "king_penguin; King Cobra; queen_bee; lion_food; dog_biscuits; farmer_tractor"),
        (None, "sea_lion; guinea_pigs; hotDog; lion_king; goat_kid; wolf_cub"),
        (None, "熊猫; 小熊猫; 企鹅; 蜗牛; 河马; 黄鼠狼; 袋鼠; 机器人; 狗粮; 兔妈妈; 甲"),
    ],
)
def test_a_name_stands_for_the_picture_of_its_head(picture, names):
    found = {name: picture_named(name) for name in names.split("; ")}
    assert found == dict.fromkeys(found, picture)


def test_every_noun_has_one_picture_and_finds_it():
    for picture, others in NOUNS.items():
        assert {picture_named(noun) for noun in [picture, *others.split()]} == {picture}


def test_a_png_keeps_its_way_up_and_is_made_small(tmp_path):
    image = Image.new("RGB", (1000, 1000), "blue")
    image.paste("red", (500, 0, 1000, 500))
    image.save(path := str(tmp_path / "icon.PNG"))
    assert rendered(load_picture(path))[10::20, 10::20].tolist() == [[BLUE, RED], [BLUE, BLUE]]
    assert rendered(load_picture(path, grey=True))[10, 30].tolist() == [76] * 3
    assert load_picture(path).width == 256


def test_a_redrawn_file_is_read_again(tmp_path):
    for second, colour in enumerate(["#ff0000", "#0000ff"]):
        path = icon(tmp_path, f'<circle r="9" fill="{colour}"/>')
        os.utime(path, (second, second))
        assert load_picture(path).layers[0].fill == colour


def test_only_shapes_reach_the_page(tmp_path):
    body = '<script>alert(1)</script><path onclick="alert(2)" d="M0 0h9v9z"/>'
    symbol = ElementTree.fromstring(load_picture(icon(tmp_path, body)).symbol("x"))
    assert [(shape.tag, set(shape.attrib)) for shape in symbol] == [
        ("path", {"d", "fill", "stroke"})
    ]


def test_a_wrong_name_or_file_is_refused(tmp_path):
    (tmp_path / "text.png").write_text("no picture")
    for name, complaint in [
        ("wolff", "did you mean 'wolf'"),
        (tmp_path / "gone.svg", "cannot read it"),
        (tmp_path / "text.png", "not a PNG"),
    ]:
        with pytest.raises(ss.InputError, match=complaint):
            load_picture(str(name))


def test_a_picture_can_face_the_other_way(tmp_path):
    picture = load_picture(icon(tmp_path, '<rect x="20" width="99" height="20" fill="red"/>'))
    assert rendered(picture, mirrored=True)[10, 10::20].tolist() == [RED, WHITE]
