"""A browser in which to open pages."""

import shutil

import pytest
from playing import Player
from playwright.sync_api import sync_playwright

import statespace as ss

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@pytest.fixture(scope="module")
def tab():
    """One tab for a file of tests, since opening one costs more than most of them."""
    if not CHROMIUM:
        pytest.skip("these tests need Chromium on the PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=CHROMIUM, args=[*OFFLINE, "--disable-gpu"]
        )
        page = browser.new_page(permissions=["clipboard-read", "clipboard-write"])
        page.set_default_timeout(15_000)
        page.noise = []
        page.on("console", lambda message: page.noise.append(message.text))
        page.on("pageerror", lambda error: page.noise.append(error))
        page.on("request", lambda r: r.url.startswith("file:") or page.noise.append(r.url))
        yield page


@pytest.fixture
def visit(tab, tmp_path):
    """Opens a new game. A console message, or a request to the network, fails the test."""
    file = tmp_path / "page.html"
    tab.noise.clear()

    def opened(puzzle, size=(1000, 640), around=None, motion="reduce", scheme="light", **options):
        tab.set_viewport_size(dict(zip(("width", "height"), size)))
        tab.emulate_media(reduced_motion=motion, color_scheme=scheme)
        if tab.url.startswith("file:"):
            tab.evaluate("localStorage.clear(); sessionStorage.clear()")
        page = ss.explorer(puzzle, **options)
        framed = f"<!doctype html><meta charset=utf-8>{around}".replace("{}", page._repr_html_())
        file.write_text(framed if around else page.html, "utf-8")
        tab.goto(file.as_uri())
        frame = tab.frames[-1]
        frame.locator("#message span").wait_for(state="attached")
        return Player(tab, frame)

    yield opened
    assert tab.noise == []
