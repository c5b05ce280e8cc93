"""Real WebKit and Firefox behind one interface. Playwright drives only its own patched builds of them."""

import json
import os
import shutil
import subprocess
import time
from contextlib import contextmanager

from marionette_driver.marionette import Marionette
from selenium import webdriver

from tests.support.databases import missing
from tests.support.server import free_port

PATIENCE = 30
FIREFOX_PREFERENCES = {
    # The tests use only 127.0.0.1, so this stops all of Firefox's own background connections.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
}


class Driver:
    """Elements are named by CSS selectors. Clicks, keys and drags are the browser's own, not a script's events."""

    def __init__(self, session):
        self.session = session

    def run(self, expression, *arguments):
        raise NotImplementedError

    def until(self, expression, *arguments):
        """Waits for the expression to be true, and returns its value."""
        deadline = time.monotonic() + PATIENCE
        while not (value := self.run(expression, *arguments)):
            assert time.monotonic() < deadline, f"Still false: {expression} with {arguments}"
            time.sleep(0.1)
        return value

    def find(self, selector, text=""):
        """Waits for a visible element that contains the text."""
        visible = "(each) => each.getClientRects().length && each.textContent.includes(arguments[1])"
        return self.until(f"[...document.querySelectorAll(arguments[0])].find({visible})", selector, text)

    def click(self, selector, text=""):
        self.find(selector, text).click()

    def type(self, selector, text):
        self.click(selector)
        self.run("document.activeElement.select()")
        self.find(selector).send_keys(text)

    def resize(self, width, height):
        """Sets the size of the page, which is less than the window's."""
        self.session.set_window_rect(width=width, height=height)
        self.until("outerWidth === arguments[0]", width)
        frame = self.run("[outerWidth - innerWidth, outerHeight - innerHeight]")
        self.session.set_window_rect(width=width + frame[0], height=height + frame[1])
        self.until("innerWidth === arguments[0]", width)


class WebKit(Driver):
    def open(self, url):
        self.session.get(url)

    def run(self, expression, *arguments):
        return self.session.execute_script(f"return {expression}", *arguments)

    def drag(self, first, *rest):
        actions = webdriver.ActionChains(self.session).w3c_actions
        actions.pointer_action.move_to_location(*first).pointer_down()
        for point in rest:
            actions.pointer_action.move_to_location(*point)
        actions.pointer_action.pointer_up()
        actions.perform()

    def screenshot(self):
        return self.session.get_screenshot_as_png()


class Firefox(Driver):
    def open(self, url):
        self.session.navigate(url)

    def run(self, expression, *arguments):
        # With no sandbox, the script sees the page's own globals.
        return self.session.execute_script(f"return {expression}", arguments, sandbox=None)

    def drag(self, first, *rest):
        mouse = self.session.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        mouse.pointer_move(*first).pointer_down()
        for point in rest:
            mouse.pointer_move(*point, duration=100)
        mouse.pointer_up().perform()

    def screenshot(self):
        return self.session.screenshot(format="binary", full=False)


def _find_program(package, *names):
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        missing(f"There is no {names[0]} on PATH. Debian has it in {package}.")
    return path


@contextmanager
def _virtual_screen():
    """Gives the value for DISPLAY."""
    command = [_find_program("xvfb", "Xvfb"), "-displayfd", "1", "-screen", "0", "1600x1100x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{int(screen.stdout.readline())}"
        finally:
            screen.terminate()


@contextmanager
def webkit(folder):
    program = _find_program("webkit2gtk-driver", "WebKitWebDriver")
    # The toolbar would keep the window wider than a phone.
    (folder / ".config/gtk-3.0").mkdir(parents=True)
    (folder / ".config/gtk-3.0/gtk.css").write_text("* { min-width: 0; padding: 0; margin: 0; }")
    with _virtual_screen() as display:
        environment = {"PATH": os.environ["PATH"], "HOME": str(folder), "DISPLAY": display, "LANG": "C.UTF-8"}
        if os.geteuid() == 0:
            # WebKit's sandbox does not start as root.
            environment["WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS"] = "1"
        service = webdriver.WebKitGTKService(program, env=environment, log_output=str(folder / "webkit.log"))
        with webdriver.WebKitGTK(service=service) as session:
            yield WebKit(session)


@contextmanager
def firefox(folder):
    program = _find_program("firefox-esr", "firefox-esr", "firefox")
    profile, port = folder / "profile", free_port()
    profile.mkdir()
    preferences = FIREFOX_PREFERENCES | {"marionette.port": port}
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in preferences.items())
    (profile / "user.js").write_text("".join(lines))
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
    environment = {"PATH": os.environ["PATH"], "HOME": str(folder)}
    with (
        (folder / "firefox.log").open("w") as log,
        subprocess.Popen(command, env=environment, stdout=log, stderr=log) as process,
    ):
        try:
            session = Marionette(port=port)
            session.raise_for_port(timeout=2 * PATIENCE)
            session.start_session()
            yield Firefox(session)
            session.delete_session()
        finally:
            process.terminate()
