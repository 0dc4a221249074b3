"""The main paths through the pages, in Firefox.

Playwright drives only its own build, so these tests speak Firefox's Marionette protocol.
"""

import json
import socket
import subprocess
import time

import pytest

pytestmark = pytest.mark.slow


def eventually(condition, seconds=60):
    end = time.monotonic() + seconds
    while not (value := condition()) and time.monotonic() < end:
        time.sleep(0.05)
    return value


class Firefox:
    def __init__(self, stream):
        self.stream = stream
        self.receive()
        self.ask("NewSession")

    def receive(self):
        length = b"".join(iter(lambda: self.stream.read(1) or b":", b":"))
        return json.loads(self.stream.read(int(length)))

    def ask(self, command, **arguments):
        message = json.dumps([0, 0, f"WebDriver:{command}", arguments])
        self.stream.write(f"{len(message)}:{message}".encode())
        self.stream.flush()
        _, _, error, answer = self.receive()
        assert error is None, error
        return answer.get("value")

    def run(self, expression, *arguments):
        return self.ask("ExecuteScript", script=f"return {expression}", args=arguments)

    def find(self, selector):
        return self.ask("FindElement", using="css selector", value=selector)

    def click(self, selector):
        (element,) = self.find(selector).values()
        self.ask("ElementClick", id=element)

    def point_at(self, selector, *then):
        steps = [{"type": "pointerMove", "origin": self.find(selector), "x": 0, "y": 0}]
        steps += [{"type": step, "button": 0} for step in then]
        self.ask("PerformActions", actions=[{"type": "pointer", "id": "mouse", "actions": steps}])

    def shows(self, selector):
        top = "document.querySelector(arguments[0])?.getBoundingClientRect().top / innerHeight"
        return eventually(lambda: 0 < (self.run(f"{top} || 0", selector)) < 1)


@pytest.fixture(scope="module")
def firefox(find_browser, tmp_path_factory):
    profile = tmp_path_factory.mktemp("profile")
    (profile / "user.js").write_text('user_pref("marionette.port", 0);')
    options = ["--headless", "--marionette", "--offline", "--no-remote", "--profile", profile]
    with subprocess.Popen([find_browser("firefox-esr", "firefox"), *options]) as process:
        try:
            announced = profile / "MarionetteActivePort"
            port = eventually(lambda: announced.exists() and announced.read_text())
            with socket.create_connection(("127.0.0.1", int(port)), timeout=120) as connection:
                yield Firefox(connection.makefile("rwb"))
        finally:
            process.terminate()


def test_a_verdict_leads_to_its_figure_and_back(firefox, address):
    firefox.ask("Navigate", url=f"{address}report.html")
    for link, target in [
        ("tr:has(#verdict-w2) a[href]", "#w2"),
        (".claim:has(#w2) [href$=figure7_permutation]", "#wang2016-figure7_permutation"),
        ("figure:has(#wang2016-figure7_permutation) [href='#w2']", "#w2"),
        (".claim:has(#w2) [href$=verdict-w2]", "#verdict-w2"),
    ]:
        firefox.click(link)
        assert firefox.shows(target), link


def test_a_click_on_a_chart_holds_its_value_through_a_reload(firefox, address):
    firefox.ask("Navigate", url=f"{address}report.html#sweep")
    point = "[data-explorer=sweep] .points circle:nth-child({})".format
    firefox.run("document.querySelector('.chart').scrollIntoView({block: 'center'})")
    firefox.point_at(point(2), "pointerDown", "pointerUp")
    firefox.point_at(point(3))
    value = "document.querySelector('[data-explorer=sweep] td + td').textContent"
    assert firefox.run(value) == "0.5"
    firefox.ask("Refresh")
    assert firefox.run(value) == "0.5"
    assert firefox.run("document.querySelectorAll('.chart .points').length") == 2
