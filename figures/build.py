"""Remakes the pictures in this folder, by running the very lines that the manual shows.

`python figures/build.py` remakes them all, and `python figures/build.py tutorial` those of a page.
"""

import shutil
import sys
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from examples import PAGES, ROOT, pictures, run_examples
from pictograms import contact_sheet
from PIL import Image
from playwright.sync_api import sync_playwright


def screenshot(game, path):
    """An explorer page of wolf, goat and cabbage, four crossings in, with the next load aboard."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(
            viewport={"width": 1400, "height": 900},
            device_scale_factor=1.5,
            reduced_motion="reduce",
        )
        page.set_content(game.read_text(encoding="utf-8"))
        page.wait_for_selector(".piece")
        for passenger in ("wolf", "cabbage"):  # two losses, each undone, put more on the map
            page.click(f".piece[title={passenger}]")
            page.keyboard.type("cr")
        page.keyboard.type("hc" * 4 + "h")
        page.screenshot(path=path, full_page=True)


def keep(picture):
    """Copy a picture here. A palette keeps the repository small."""
    if picture.suffix == ".png":
        with Image.open(picture) as image:
            colours = image.convert("RGB").quantize(256, Image.Quantize.MEDIANCUT)
        colours.save(picture, optimize=True)
    shutil.copy(picture, ROOT / "figures")


def remake(page):
    run_examples(page)
    if page.stem == "gallery":
        screenshot(Path("explorer.html"), "explorer.png")
    if page.stem == "pictures":
        Path("pictograms.png").write_bytes(contact_sheet())
    for picture in map(Path, pictures(page)):
        if picture.exists():  # the others are made on another page
            keep(picture)


if __name__ == "__main__":
    for page in filter(pictures, PAGES):
        if page.stem in sys.argv[1:] or not sys.argv[1:]:
            with TemporaryDirectory() as folder, chdir(folder):
                remake(page)
