"""Rebuilds the gallery: `python figures/build.py`."""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

import statespace as ss

HERE = Path(__file__).parent


def pour(state):
    big, small = state
    down, up = min(big, 3 - small), min(small, 4 - big)
    yield from [("fill 4", (4, small)), ("fill 3", (big, 3))]
    yield from [("empty 4", (0, small)), ("empty 3", (big, 0))]
    yield from [("4→3", (big - down, small + down)), ("3→4", (big + up, small - up))]


def screenshot(space, path):
    """The explorer page, four crossings into a game, with the next load aboard."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(
            viewport={"width": 1400, "height": 780},
            device_scale_factor=1.5,
            reduced_motion="reduce",
        )
        page.set_content(ss.explorer(space).html)
        page.keyboard.type("hc" * 4 + "h")
        page.screenshot(path=path, full_page=True)


def main():
    missionaries, goat = ss.explore("missionaries"), ss.explore("wolf-goat-cabbage")
    pairs = ss.sweep("missionaries", {"m,c": range(1, 11)}, seats=range(1, 7))
    jugs = ss.Problem(
        (0, 0), pour, lambda state: state[0] == 2, name="Water jugs of 4 and 3 litres"
    )
    gallery = {
        "wolf-goat-cabbage": (goat, {}),
        "layers": (missionaries, {"view": "all"}),
        "timed": ("bridge", {}),
        "dots": (ss.explore("couples-island"), {}),
        "lattice": (missionaries, {"layout": "lattice"}),
        "lattice-unsolvable": (ss.explore("missionaries", m=4, c=4), {"layout": "lattice"}),
        "cube": (goat, {"layout": "cube"}),
        "tree": (missionaries, {"layout": "tree"}),
        "problem": (jugs, {}),
        "chinese": (HERE.parent / "tests/puzzles/wolf-goat-cabbage-zh.toml", {}),
        "storyboard": (goat.shortest_path(), {}),
        "comparison": (ss.compare(missionaries), {}),
        "heatmap": (pairs, {"title": "How many crossings do the missionaries need?"}),
        "graphviz": (missionaries, {"engine": "graphviz"}),
    }
    for name, (subject, options) in gallery.items():
        ss.export(subject, HERE / f"{name}.png", **options)
    screenshot(goat, HERE / "explorer.png")


if __name__ == "__main__":
    main()
