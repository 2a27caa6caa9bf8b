"""Plays an explorer page as a person would: by what it shows and says."""

import json
import re
import zlib
from base64 import b64decode
from collections import Counter

from playwright.sync_api import expect

PHONE = (390, 760)
WGC = "wolf-goat-cabbage"

# Text that does not fit its box, and boxes that do not fit the page.
OVERFLOWS = """() => [...document.querySelectorAll(
    "html, header, section, .row, .row > *, #controls button, #go, #stage, .name")]
  .filter((box) => box.clientWidth && box.scrollWidth > box.clientWidth + 1
    || box.getBoundingClientRect().right > innerWidth + 1)
  .map((box) => box.id || box.tagName)"""

# What a finger cannot be sure to hit.
SMALL_TARGETS = """() => [...document.querySelectorAll("button, select, summary, label")]
  .filter((one) => one.offsetWidth && Math.min(one.offsetWidth, one.offsetHeight) < 44)
  .map((one) => [one.ariaLabel ?? one.textContent, one.offsetWidth, one.offsetHeight])"""


def unpacked(html):
    return json.loads(zlib.decompress(b64decode(re.search('text/plain">(.*?)<', html)[1])))


class Player:
    """`page` has the mouse and the keys; `frame` has the game, and is the page unless framed."""

    def __init__(self, page, frame):
        self.page, self.frame, self.find = page, frame, frame.locator

    def button(self, name):
        return self.frame.get_by_role("button", name=name, exact=True)

    def click(self, *names):
        for name in names:
            self.button(name).click()

    def piece(self, name):
        return self.frame.get_by_role("button", name=name).first

    def board(self, *names):
        for name in names:
            self.piece(name).click()

    def cross(self, *names):
        self.board(*names)
        self.find("#go button").click()

    def drag(self, what, onto):
        self.page.mouse.move(*self.middle(what))
        self.page.mouse.down()
        self.page.mouse.move(*self.middle(onto), steps=2)
        self.page.mouse.up()

    def swipe(self, what, onto):
        """The same with a finger, which only Chromium can be given."""
        finger = self.page.context.new_cdp_session(self.page)
        start, end = ([dict(zip("xy", self.middle(one)))] for one in (what, onto))
        for kind, points in ("touchStart", start), ("touchMove", end), ("touchEnd", []):
            finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        finger.detach()

    def keys(self, keys):
        self.page.keyboard.type(keys)

    def says(self, words):
        expect(self.find("#message")).to_contain_text(words)

    def text(self, name):
        return self.find(f"#{name}").inner_text()

    @property
    def moves(self):
        return self.find("#moves").input_value()

    @property
    def pieces(self):
        """Who is where: "wolf, on the left bank"."""
        labels = self.find(".piece").evaluate_all("(all) => all.map((one) => one.ariaLabel)")
        return Counter(labels)

    def cards(self, kind=""):
        return self.find(f"#known .card{kind}").count()

    def middle(self, locator):
        box = locator.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def is_on_map(self, selector):
        """Whether the middle of something lies within the map's window."""
        window, (x, y) = self.find("#map").bounding_box(), self.middle(self.find(selector))
        return 0 < x - window["x"] < window["width"] and 0 < y - window["y"] < window["height"]

    def small_targets(self):
        return self.frame.evaluate(SMALL_TARGETS)

    def overflows(self):
        return self.frame.evaluate(OVERFLOWS)
