"""Five players in five languages at one table."""

import re
from functools import cache

from lxml import html
from playwright.sync_api import expect

from app.i18n import ENGLISH, LANGUAGES
from tests.i18n.catalogues import catalogue, forms, messages
from tests.support.shown_words import shown_texts

PLAYERS = {"en": "Ann", "es": "Inés", "fr": "Léo", "de": "Jörg", "pt-BR": "João"}
# No other shipped language has these words, so they also find English that no catalogue has.
ENGLISH_WORDS = re.compile(r"\b(?:the|and|your?|with|is|of|this|that|from|not)\b", re.IGNORECASE)
_FILLED_IN = re.compile(r"\{[^{}]*\}|%\(\w+\)[sd]|<[^>]+>")


@cache
def english_phrases(locale):
    """Each run of two words or more in our messages that the language does not have too."""
    listed = messages(catalogue(locale))
    theirs = "\n".join(form for message in listed for form in forms(message.string))
    runs = {run.strip() for message in listed for form in forms(message.id) for run in _FILLED_IN.split(form)}
    return [run for run in runs if re.search(r"[A-Za-z]{2} [a-z]{2}", run) and run not in theirs]


def english_on(person, locale):
    shown = shown_texts(html.fromstring(person.page.content()))
    page = "\n".join(shown)
    return [run for run in english_phrases(locale) if run in page] + list(filter(ENGLISH_WORDS.search, shown))


def assert_only_one_reads_english(players):
    assert len(english_on(players["en"], "es")) > 100
    others = {tag: english_on(each, tag.replace("-", "_")) for tag, each in players.items() if tag != "en"}
    assert others == {"es": [], "fr": [], "de": [], "pt-BR": []}


def term(tag, name):
    return LANGUAGES[tag].catalogue().gettext(name, "fast")


def test_a_fight_and_a_pause_in_five_languages(server, person):
    gm = person("Greta", language=ENGLISH).found(server.host_link, campaign="Ys")
    players = {tag: person(name, phone=True, language=LANGUAGES[tag]) for tag, name in PLAYERS.items()}
    for tag, each in players.items():
        each.join_by_form(gm.invite).create(f"Sir {each.name}")
        expect(each.page.locator("html")).to_have_attribute("lang", tag)
    ines = players["es"]

    ines.say("/roll 2d6 + @Fuerza # ¡arriba!")
    for each in players.values():
        expect(each.entries("¡arriba!")).to_have_count(1)
        expect(each.entries(each.words("{name} joined the table.").format(name="João"))).to_have_count(1)
    ines.say("/roll 2d6 + @Nada")
    expect(ines.page.locator(".toast.problem")).to_contain_text("Nada")

    gm.add_opponents("Lobo", 6)
    gm.open("Lobo")
    gm.set("Hit points", 1000)
    gm.button("Start the fight").click()
    waiting = {f"Sir {each.name}": each for each in players.values()}
    while waiting:
        turn = gm.page.locator("#turn[data-turn*=' ']").get_attribute("data-turn")
        if acting := waiting.pop(gm.acting.text_content(), None):
            acting.go("Fight")
            expect(acting.page.locator("#turn")).to_have_attribute("data-turn", turn)
            acting.page.locator("#tracker .combatant", has_text="Lobo").locator("[data-tick]").check()
            acting.page.locator("#tracker .attack button.primary").click()
            expect(gm.entries("Fists at Lobo")).to_have_count(len(players) - len(waiting))
            acting.button("End my turn").click()
        else:
            gm.button("Next turn").click()
        expect(gm.page.locator("#turn")).not_to_have_attribute("data-turn", turn)
    verdicts = gm.entries("Fists at Lobo").locator(".lead .verdict").all_text_contents()
    for tag, each in players.items():
        attacks = each.entries(term(tag, "Fists"))
        expect(attacks.locator(".lead .verdict")).to_have_text([each.words(verdict) for verdict in verdicts])
    assert_only_one_reads_english(players)

    ines.button("X-Card").tap()
    ines.button("Take a break").tap()
    for each in players.values():
        expect(each.pause).to_contain_text(each.words("Let’s pause here"))
        expect(each.pause.locator(".notes li")).to_have_text([each.words("Take a break")])
    assert_only_one_reads_english(players)
    gm.button("Resume").click()
    gm.unfold("End the fight")
    gm.button("End it").click()
    for each in players.values():
        expect(each.pause).to_be_hidden()
        expect(each.page.locator("#order")).to_have_count(0)
    assert_only_one_reads_english(players)
