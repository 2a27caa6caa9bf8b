"""One game in Firefox and one in WebKit, which Safari is built on. The other tests use Chromium.

Playwright cannot drive Debian's builds of these, so the test speaks WebDriver to them, on loopback.
"""

import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection

import pytest
import websocket

import statespace as ss

LOOPBACK, PATIENCE = "127.0.0.1", 60
CONTROL = "\ue009"
FIREFOX_OFFLINE = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.downloads.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "toolkit.telemetry.enabled": False,
}


def eventually(attempt):
    """The first result that is true. A program that is starting may not answer yet."""
    deadline = time.monotonic() + PATIENCE
    while True:
        with suppress(FileNotFoundError, ConnectionRefusedError, json.JSONDecodeError):
            if result := attempt():
                return result
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)


@contextmanager
def running(command, home, **variables):
    """A program with a home of its own. It ends with all that it has started."""
    environment = {"PATH": os.environ["PATH"], "HOME": str(home), "TMPDIR": str(home), **variables}
    with subprocess.Popen(command, env=environment, start_new_session=True) as process:
        try:
            yield
        finally:
            os.killpg(process.pid, signal.SIGTERM)


def program(name):
    return shutil.which(name) or pytest.skip(f"this test needs {name} on the PATH")


@contextmanager
def firefox(home):
    """Gives three functions: to open an address, to evaluate a script, and to perform actions."""
    lines = (f'user_pref("{key}", {json.dumps(value)});' for key, value in FIREFOX_OFFLINE.items())
    (home / "user.js").write_text("\n".join(lines))
    command = [program("firefox-esr"), "--headless", "--profile", home, "--remote-debugging-port=0"]
    with running(command, home, MOZ_REMOTE_SETTINGS_DEVTOOLS="1", MOZ_CRASHREPORTER_DISABLE="1"):
        server = eventually(lambda: json.loads((home / "WebDriverBiDiServer.json").read_text()))
        link = websocket.create_connection(
            f"ws://{LOOPBACK}:{server['ws_port']}/session",
            PATIENCE,
            suppress_origin=True,
            socket=socket.create_connection((LOOPBACK, server["ws_port"])),  # and never a proxy
        )

        def ask(method, **params):
            link.send(json.dumps({"id": 1, "method": method, "params": params}))
            reply = json.loads(link.recv())
            assert reply["type"] == "success", reply
            return reply["result"]

        def evaluate(script):
            asked = {"expression": f"JSON.stringify({script} ?? null)", "awaitPromise": False}
            return json.loads(
                ask("script.evaluate", target={"context": tab}, **asked)["result"]["value"]
            )

        with closing(link):
            ask("session.new", capabilities={})
            tab = ask("browsingContext.create", type="tab")["context"]
            yield (
                lambda url: ask("browsingContext.navigate", context=tab, url=url, wait="complete"),
                evaluate,
                lambda source: ask("input.performActions", context=tab, actions=[source]),
            )


@contextmanager
def webkit(home):
    """The same three. Its small browser has no updates or telemetry to switch off."""
    with socket.create_server((LOOPBACK, 0)) as free:
        port = free.getsockname()[1]

    def ask(path, body=None):
        with closing(HTTPConnection(LOOPBACK, port, timeout=PATIENCE)) as link:
            link.request("GET" if body is None else "POST", path, body and json.dumps(body))
            reply = link.getresponse()
            value = json.load(reply)["value"]
        assert reply.status == 200, value
        return value

    command = [program("xvfb-run"), "-a", program("WebKitWebDriver"), f"--port={port}"]
    with running(command, home, WEBKIT_DISABLE_COMPOSITING_MODE="1", NO_AT_BRIDGE="1"):
        eventually(lambda: ask("/status"))
        session = "/session/" + ask("/session", {"capabilities": {}})["sessionId"]
        yield (
            lambda url: ask(f"{session}/url", {"url": url}),
            lambda script: ask(
                f"{session}/execute/sync", {"script": f"return {script}", "args": []}
            ),
            lambda source: ask(f"{session}/actions", {"actions": [source]}),
        )


@pytest.mark.parametrize("browser", [firefox, webkit])
def test_a_game_is_played_reloaded_and_copied(browser, tmp_path):
    game, blank = tmp_path / "game.html", tmp_path / "blank.html"
    ss.export("wolf-goat-cabbage", game)
    blank.write_text("<!doctype html><meta charset=utf-8><textarea></textarea>")

    with browser(tmp_path) as (visit, evaluate, perform):

        def read(selector, what="textContent"):
            return evaluate(f"document.querySelector({json.dumps(selector)})?.{what}")

        def click(selector):
            read(selector, "scrollIntoView({block: 'nearest'})")
            box = eventually(lambda: read(selector, "getBoundingClientRect().toJSON()"))
            x, y = round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)
            actions = [{"type": "pointerMove", "x": x, "y": y, "duration": 0}]
            actions += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
            perform({"type": "pointer", "id": "mouse", "actions": actions})

        def press(*keys):
            actions = [{"type": "keyDown", "value": key} for key in keys]
            actions += [{"type": "keyUp", "value": key} for key in reversed(keys)]
            perform({"type": "key", "id": "keyboard", "actions": actions})

        visit(game.as_uri())
        click('.piece[title^="goat"]')
        eventually(lambda: read('.piece.aboard[title^="goat"]', "title"))
        press("h")
        click("#go button")
        press("s")
        assert read("#spent") == "2"

        evaluate("location.reload(window.isOld = true)")
        eventually(lambda: evaluate("!window.isOld") and read("#spent"))
        assert read("#spent") == "2"
        eventually(lambda: read("#world", "getAnimations().length") == 0)
        click("#known .card")
        assert "looking at another state" in read("#message")
        for key in "sssss":
            press(key)
        eventually(lambda: read("#message").startswith("Solved!"))  # once the boat is in

        click("#copy")
        eventually(lambda: read("#copy") == "Copied")
        visit(blank.as_uri())
        click("textarea")
        press(CONTROL, "v")
        pasted = eventually(lambda: read("textarea", "value"))
    assert ss.check("wolf-goat-cabbage", pasted).excess == 0
