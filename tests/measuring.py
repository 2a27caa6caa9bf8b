"""Measures a figure's rendered artists, and lists what a printer would send back."""

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.path import Path
from matplotlib.transforms import Bbox

from statespace.drawing.builders.dispatch import scene_of
from statespace.drawing.builders.subjects import as_subject
from statespace.drawing.options import read_options
from statespace.drawing.paper.sheet import Box, Pictured, Polyline, Size, Text
from statespace.drawing.paper.typeface import quiet_fonts
from statespace.drawing.rendering import sheet_of


def texts(figure):
    return [text.get_text() for text in figure.axes[0].texts]


def named(figure, prefix):
    patches = figure.axes[0].patches
    return {p.get_gid(): p for p in patches if (p.get_gid() or "").startswith(prefix)}


def meeting(these, those, slack=0.0):
    """Which of two arrays of boxes overlap, `[these, those]`."""
    these, those = np.reshape(these, (-1, 1, 2, 2)), np.reshape(those, (1, -1, 2, 2))
    return (
        np.minimum(these[:, :, 1], those[:, :, 1]) - np.maximum(these[:, :, 0], those[:, :, 0])
        > slack
    ).all(axis=2)


def faults(figure, smallest=7):
    renderer = FigureCanvasAgg(figure).get_renderer()
    words = [text for text in figure.axes[0].texts if text.get_text().strip()]
    with quiet_fonts():
        boxes = np.array([text.get_window_extent(renderer).get_points() for text in words])
    cards = {
        name: card.get_window_extent(renderer) for name, card in named(figure, "card-").items()
    }
    frames = np.array([card.get_points() for card in cards.values()]).reshape(-1, 2, 2)

    found = [f"small: {text}" for text in words if text.get_fontsize() < smallest]
    found += [
        f"overlap: {words[a]}, {words[b]}"
        for a, b in np.argwhere(np.triu(meeting(boxes, boxes, 0.5), 1))
    ]
    found += [
        f"cards overlap: {a}, {b}" for a, b in np.argwhere(np.triu(meeting(frames, frames), 1))
    ]
    inside = (boxes[:, 0] >= 0).all(axis=1) & (boxes[:, 1] <= figure.bbox.size).all(axis=1)
    found += [f"cut off: {words[a]}" for a in np.flatnonzero(~inside)]
    for a, b in np.argwhere(meeting(boxes, frames, 0.5)):
        if (boxes[a, 0] < frames[b, 0] - 0.5).any() or (boxes[a, 1] > frames[b, 1] + 0.5).any():
            found.append(f"across a card's edge: {words[a]}")
    for name, edge in named(figure, "edge-").items():
        line = edge.get_path().transformed(edge.get_transform())
        ends = [f"card-{end}" for end in name.split("-")[1:3]]
        near = np.flatnonzero(
            meeting(
                Bbox([line.vertices.min(0) - 1, line.vertices.max(0) + 1]).get_points(), frames
            )[0]
        )
        for card in (list(cards)[index] for index in near):
            if card not in ends and line.intersects_bbox(cards[card], filled=False):
                found.append(f"{name} runs through {card}")
    return found


def laid_out(subject, **options):
    """The sheet that `ss.draw` would render."""
    asked = read_options(options)
    scene = scene_of(as_subject(subject, asked), asked)
    return sheet_of(scene, asked, Size(asked.width, asked.height))


def part_of(shape):
    """Its owner as text: "title", "card-3", "boat-3-0", "label-3-5"."""
    part, numbers, state, link = shape.owner
    of = link or ([] if state is None else [state])
    return "-".join(map(str, [part, *of, *numbers]))


def shapes(sheet, kind, part=None):
    """A sheet's shapes of one kind: all, or those of one part."""
    return [m for m in sheet.shapes if isinstance(m, kind) and part in (None, part_of(m))]


def actors(sheet, part=None):
    """The pictures that are not of the boats on cards."""
    return [m for m in shapes(sheet, Pictured, part) if m.picture.icon != "sailing boat"]


def said(sheet, part):
    return " ".join(shape.text for shape in shapes(sheet, Text, part))


def collisions(sheet):
    """As `faults`, but on a sheet, where pictures can be measured too and labels have owners."""
    things = shapes(sheet, Text | Pictured)
    boxes = np.array([thing.points for thing in things]).reshape(-1, 2, 2)
    names = [f"{getattr(thing, 'text', 'a picture')} of {part_of(thing)}" for thing in things]
    outlines = (box for box in shapes(sheet, Box) if box.owner.part in ("card", "panel"))
    cards = {box.name: box.points for box in outlines if box.name == part_of(box)}
    frames = np.array(list(cards.values())).reshape(-1, 2, 2)

    found = [f"small: {text.text}" for text in shapes(sheet, Text) if text.size < 7]
    overlaps = np.argwhere(np.triu(meeting(boxes, boxes, 0.1), 1))
    found += [f"overlap: {names[a]}, {names[b]}" for a, b in overlaps]
    found += ["cards overlap"] if np.triu(meeting(frames, frames), 1).any() else []
    if not np.allclose(sheet.bounds(), sheet.shapes[0].points):
        found.append("something is off the paper")
    for thing, name, met in zip(things, names, meeting(boxes, frames, 0.1)):
        home = cards.get(part_of(thing))
        if thing.owner.part == "boat":
            home = cards.get(f"card-{thing.owner.state}")
        elif thing.owner.part in ("ashore", "aboard", "plaque", "tableau"):
            home = cards.get(f"panel-{thing.owner.numbers[0]}")
        if home is None and met.any():
            found.append(f"{name} is on a card")
        elif home is not None and ((thing.points[0] < home[0]) | (thing.points[1] > home[1])).any():
            found.append(f"{name} sticks out")

    obstacles = np.concatenate([boxes, frames])
    owners = [part_of(thing) for thing in things] + list(cards)
    for edge in shapes(sheet, Polyline):  # a label with a backing may lie on lines
        if edge.owner.part == "edge" and not edge.pen.fill:  # its line, and not its head
            extent = [edge.points.min(axis=0) - 1, edge.points.max(axis=0) + 1]
            for near in np.flatnonzero(meeting(extent, obstacles)[0]):
                crossed = Path(edge.points).intersects_bbox(Bbox(obstacles[near]), filled=False)
                if crossed and not (
                    owners[near].startswith("label") and shapes(sheet, Box, owners[near])
                ):
                    found.append(f"{edge.name} runs through {owners[near]}")
    return found
