"""Reads SVG, DOT and Mermaid files back into NetworkX graphs, without the code that wrote them."""

import html
import json
import re
import subprocess
from xml.etree import ElementTree

import networkx as nx
import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

import statespace as ss
from statespace.drawing.formats.artists import paint
from statespace.drawing.paper.sheet import Owner, Pictured
from statespace.drawing.paper.theme import Pen

SVG = "{http://www.w3.org/2000/svg}"


def exported(folder, subject, suffix, **options):
    ss.export(subject, file := folder / f"out.{suffix}", **options)
    return file.read_text(encoding="utf-8")


def painted(picture, boxes, size, ground="white", mirrored=False):
    """The pixels `[y, x, channel]` of a page of this size, with a picture in each box."""
    page = Figure(np.add(size, 1e-6) / 72, 72, facecolor=ground)
    (canvas := FigureCanvasAgg(page)).draw()
    shapes = [Pictured(box, Pen(), picture, mirrored, owner=Owner()) for box in boxes]
    paint(shapes, ss.Theme().typeface, page, canvas.renderer)
    return np.array(canvas.buffer_rgba())[..., :3].astype(int)


def svg_words(svg):
    texts = ElementTree.fromstring(svg).iter(f"{SVG}text")
    return [text.text.replace("\xa0", " ").strip() for text in texts]


def svg_inches(svg):
    root = ElementTree.fromstring(svg)
    return tuple(float(root.get(side).removesuffix("pt")) / 72 for side in ("width", "height"))


def from_dot(subject, **options):
    """As Graphviz itself reads it. An edge runs the way of its arrow; without one, both ways."""
    source = ss.to_pydot(subject, **options).to_string().encode()
    found = json.loads(subprocess.check_output(["dot", "-Tjson"], input=source))
    graph = nx.MultiDiGraph(words=[w for part in [found, *found["objects"]] for w in _drawn(part)])
    states = {o["_gvid"]: o for o in found["objects"] if re.fullmatch(r"s\d+", o["name"])}
    for state in states.values():
        graph.add_node(state["name"], words=_drawn(state), **state)
    for edge in found.get("edges", []):
        if edge["tail"] in states:
            ends = states[edge["tail"]]["name"], states[edge["head"]]["name"]
            ways = {"forward": [ends], "back": [ends[::-1]], "none": [ends, ends[::-1]]}
            for way in ways[edge["dir"]]:
                graph.add_edge(*way, text="".join(_drawn(edge)), **edge)
    return graph


def _drawn(part):
    texts = (step["text"] for step in part.get("_ldraw_", []) if step["op"] == "T")
    return [text.replace("\xa0", " ").strip() for text in texts if text.strip()]


def from_mermaid(chart):
    """Likewise. Nodes have `lines`, `goal` and `css`; edges have `text`, `marked` and `css`."""
    about = re.search(r'about\["(.*)"\]', chart)
    graph = nx.DiGraph(lines=_lines(about[1]) if about else [])
    looks = dict(re.findall(r"classDef (\S+) (.*)", chart))
    css = {
        s: looks[c] for all_, c in re.findall(r"class (\S+) (\S+)", chart) for s in all_.split(",")
    }
    for name, shape, text in re.findall(r'^ +(s\d+)(\(|\[\[)"([^"]*)"', chart, re.M):
        graph.add_node(name, lines=_lines(text), goal=shape == "[[", css=css[name])
    strokes = re.findall(r"linkStyle (\S+) (.*)", chart)
    css = {int(link): style for links, style in strokes for link in links.split(",")}
    links = re.findall(r'^ +(s\d+) (\S{3,4}?)(?:\|"([^"]*)"\|)? (s\d+)$', chart, re.M)
    for link, (tail, arrow, text, head) in enumerate(links):
        ways = [(tail, head), (head, tail)] if arrow in ("---", "<==>") else [(tail, head)]
        graph.add_edges_from(ways, text=_lines(text)[0], marked="=" in arrow, css=css[link])
    return graph


def _lines(text):
    return [html.unescape(line.replace("#", "&#")) for line in text.split("<br>")]
