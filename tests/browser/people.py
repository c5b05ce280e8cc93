"""Someone at a browser, who finds things on the page by what they are called."""

import re
from urllib.parse import urljoin, urlsplit

from playwright.sync_api import expect

from app.i18n import ENGLISH
from app.systems import SYSTEMS

HEROES = {"Fast RPG": "Robin Hood", "Percentile": "Captain Oda Marsh"}
"""A ready hero of each game."""
# The browser logs these by itself when a test takes the server away or asks for a refusal.
_EXPECTED = re.compile(r"WebSocket connection to|Failed to load resource|htmx:ws:error: \[object Event")
_TAB_WITH = """(part) => !part.checkVisibility() && part.closest("[data-tabs]")?.dataset.tabs.split(" ").at(-1)"""


class Person:
    def __init__(self, browser, name, phone=False, language=None, **options):
        self.name, self.phone, self.errors = name, phone, []
        self.words = (language or ENGLISH).catalogue().gettext
        """Gives a label as this person's pages have it."""
        options |= {"locale": language.tag} if language else {}
        screen = {"width": 390, "height": 844} if phone else {"width": 1440, "height": 900}
        self.context = browser.new_context(**{"viewport": screen, "has_touch": phone, "is_mobile": phone} | options)
        self.context.set_default_timeout(15_000)
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.page.on("console", self._logged)

    def _logged(self, message):
        if message.type == "error" and not _EXPECTED.search(message.text):
            self.errors.append(message.text)

    def button(self, name):
        return self.page.get_by_role("button", name=self.words(name), exact=True)

    def field(self, label):
        return self.page.get_by_label(self.words(label), exact=True)

    def sheet_tab(self, name):
        """Shows a tab of the open sheet, and returns the sheet."""
        sheet = self.page.locator("#sheet")
        sheet.get_by_role("radiogroup", name=self.words("Part of the sheet")).get_by_label(
            self.words(name), exact=True
        ).check()
        return sheet

    def reach(self, part):
        """Shows the tab of the open sheet that has this part, and returns the part."""
        if tab := part.evaluate(_TAB_WITH):
            self.page.locator(f".sheet-tabs [value={tab}]").check()
        return part

    def unfold(self, summary):
        anywhere = self.page.locator("details:not([open]) > summary", has_text=summary)
        on_sheet = self.page.locator("#sheet:visible").locator(anywhere)
        if on_sheet.count() == 1 and not anywhere.filter(visible=True).count():
            self.reach(on_sheet)
        self.page.locator("details:not([open]) > summary:visible", has_text=summary).click()

    def go(self, tab):
        """A phone keeps some tabs under More, and a larger screen has none for a panel that it always shows."""
        button = self.page.locator(".tabs button", has_text=self.words(tab))
        if tab not in ("Story", "Sheets") and not button.is_visible():
            self.button("More").click()
        if button.is_visible() and not button.get_attribute("aria-current"):
            button.click()

    def is_live(self):
        expect(self.page.locator("#connection")).to_have_text(self.words("Connected"))
        return self

    def found(self, host_link, campaign="The Drowned Bell", game="Fast RPG"):
        """Sends what the form would, which saves loading a page. So does `join`."""
        self._request("GET", host_link)
        system = next(system.id for system in SYSTEMS.values() if system.name == game)
        return self._enter(
            host_link.partition("/host/")[0] + "/tables", name=campaign, system=system, gm_name=self.name
        )

    def join(self, invite):
        return self._enter(invite, name=self.name)

    def _enter(self, action, **form):
        self.page.goto(self._request("POST", action, form=form))
        return self.is_live()

    def _request(self, method, url, **options):
        """Sends it with this browser's cookies, and returns where it leads."""
        assert urlsplit(url).hostname == "127.0.0.1", "Only the browser knows other hosts, so go by the form"
        response = self.context.request.fetch(url, method=method, max_redirects=0, **options)
        assert response.status == 303, response.text()
        return urljoin(url, response.headers["location"])

    def found_by_form(self, host_link, campaign="The Drowned Bell", game="Fast RPG"):
        self.page.goto(host_link)
        self.field("Campaign name").fill(campaign)
        self.field("Your name").fill(self.name)
        self.page.get_by_role("radio", name=game).check()
        self.button("Create table").click()
        return self.is_live()

    @property
    def invite(self):
        return self.field("Invite link").input_value()

    def join_by_form(self, invite):
        self.page.goto(invite)
        self.field("Your name").fill(self.name)
        self.button("Join").click()
        return self.is_live()

    def create(self, name, ready=False):
        self.go("Sheets")
        if self.page.locator("#maker").get_attribute("open") is None:
            self.page.locator("#maker > summary").click()
        if ready:
            self.page.locator("#maker").get_by_role("button", name=name).click()
        else:
            self.field("Character’s name").fill(name)
            self.button("Create").click()
        expect(self.field("Name")).to_have_value(name)

    def open(self, name):
        self.go("Sheets")
        self.page.locator("#roster").get_by_role("button", name=name).click()
        expect(self.field("Name")).to_have_value(name)

    def set(self, label, value):
        box = self.page.locator("#sheet").get_by_role("spinbutton", name=label, exact=True, include_hidden=True)
        self.reach(box).fill(str(value))
        box.press("Enter")

    def stat(self, name):
        return self.page.get_by_role("button", name=f"Roll {name}")

    def say(self, text):
        self.go("Story")
        self.field("Message").fill(text)
        self.button("Send").click()

    def roll(self, expression, visibility="Public"):
        self.go("Story")
        self.page.locator("#dice").get_by_label("Who sees the roll").select_option(label=visibility)
        self.field("Dice to roll").fill(expression)
        self.button("Roll").click()

    def add_opponents(self, opponents, ticked):
        """`ticked` counts the heroes too."""
        self.go("Fight")
        self.field("Opponents to add").fill(opponents)
        self.page.keyboard.press("Enter")
        expect(self.page.locator("#picks :checked")).to_have_count(ticked)

    def entries(self, text=None):
        return self.page.locator("#log .entry", has_text=text)

    def combatant(self, name):
        return self.page.locator("#tracker .combatant", has=self.page.get_by_text(name, exact=True))

    def damage(self, name, amount):
        self.field(f"Tick {name}").check()
        self.field("Amount").fill(str(amount))
        self.button("Damage").click()
        expect(self.field(f"Tick {name}")).not_to_be_checked()

    @property
    def acting(self):
        return self.page.locator("#tracker .active .who bdi")

    @property
    def pause(self):
        return self.page.get_by_role("alertdialog")
