"""Rebuilds the gallery: `python figures/build.py`, or only some of it, by name."""

import shutil
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path

import networkx as nx
from pictograms import contact_sheet
from PIL import Image
from playwright.sync_api import sync_playwright

import statespace as ss

HERE = Path(__file__).parent


def gallery():
    """Each file's subject and options."""
    missionaries, goat = ss.explore("missionaries"), ss.explore("wolf-goat-cabbage")
    pairs = ss.sweep("missionaries", {"m,c": range(1, 11)}, seats=range(1, 7))
    graph = goat.view("reachable").to_undirected()
    nx.set_node_attributes(graph, nx.betweenness_centrality(graph), "betweenness")
    narrows = {"a bottleneck": list(nx.articulation_points(graph))}
    slide = replace(ss.Theme.named("dark"), type_size=12)
    escort = ss.check("bridge", "a b\na\na c\na\na d").solution
    walks = {"best": ss.explore("bridge").shortest_path(), "escort": escort}
    found = ss.search("wolf-goat-cabbage", "astar", heuristic="left.everyone - 1")
    return {
        "readme.png": (goat, {"direction": "right", "width": 9, "height": 4.6}),
        "wolf-goat-cabbage.png": (goat, {}),
        "layers.png": (missionaries, {}),
        "slide.png": (missionaries, {"theme": slide, "width": 13.3, "height": 7.5}),
        "folded.png": (ss.explore("couples").folded(), {}),
        "compact.png": ("couples", {}),
        "columns.png": (ss.load("soldiers", n=8), {}),
        "timed.png": ("bridge", {}),
        "dots.png": ("couples-island", {}),
        "hanoi.png": ("hanoi", {}),
        "jugs.png": ("jugs", {}),
        "lattice.png": (missionaries, {"layout": "lattice"}),
        "lattice-unsolvable.png": (ss.load("missionaries", m=4, c=4), {"layout": "lattice"}),
        "cube.png": (goat, {"layout": "cube"}),
        "tree.png": (goat, {"layout": "tree"}),
        "own-graph.png": (graph, {"color": "betweenness", "highlight": narrows}),
        "exercise.png": (goat, {"exercise": True, "theme": "print"}),
        "chinese.png": (goat, {"language": "zh"}),
        "graphviz.png": (missionaries, {"engine": "graphviz"}),
        "storyboard.png": (goat.shortest_path(), {}),
        "crossing.gif": (goat, {"width": 8.5, "height": 5}),
        "comparison.png": (ss.compare(walks), {}),
        "search.png": (found, {}),
        "search.gif": (found, {}),
        "heatmap.png": (pairs, {"title": "How many crossings do the missionaries need?"}),
    }


def screenshot(space, path):
    """The explorer page, four crossings into a game, with the next load aboard."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(
            viewport={"width": 1400, "height": 900},
            device_scale_factor=1.5,
            reduced_motion="reduce",
        )
        page.set_content(ss.explorer(space).html)
        page.wait_for_selector(".piece")
        for passenger in ("wolf", "cabbage"):  # two losses, each undone, put more on the map
            page.click(f".piece[title={passenger}]")
            page.keyboard.type("cr")
        page.keyboard.type("hc" * 4 + "h")
        page.screenshot(path=path, full_page=True)


def shrink(path):
    """A palette keeps the repository small."""
    with Image.open(path) as image:
        colours = image.convert("RGB").quantize(256, Image.Quantize.MEDIANCUT)
    colours.save(path, optimize=True)


def main(names):
    makers = {
        name: partial(ss.export, subject, **options)
        for name, (subject, options) in gallery().items()
    }
    makers["pictograms.png"] = lambda path: path.write_bytes(contact_sheet())
    makers["explorer.png"] = partial(screenshot, "wolf-goat-cabbage")
    for name in names or makers:
        makers[name](HERE / name)
        if name.endswith(".png"):
            shrink(HERE / name)


if __name__ == "__main__":
    main(sys.argv[1:])
