"""Rosters as spreadsheets save them, through the API: in older encodings, as workbooks, and with remarks."""

import sys
from datetime import date

import pytest

from tests.character_files.workbooks import altered, ods, xlsx
from tests.support.clients import Site, answer
from tests.support.uploads import upload

ROWS = [["My monsters"], [], [None, "Name", "Combat", "Hidden", "Count"], [None, 'Волк, "grey"', -2, True, 3.0]]
PLAIN = [["Name", "Combat"], ["Wolf", 2]]
REPEATED = b'<table:table-row table:number-rows-repeated="99999">'
ON_LINUX = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux caps a process's memory")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rosters")
    with Site(folder, database_url=f"sqlite:///{folder / 'storytable.db'}") as site:
        yield site


@pytest.fixture
def gm(site):
    return site.found()


def preview(gm, data, status=200, **fields):
    return answer(upload(gm, data, "roster", "/roster/preview?html=true", **fields), status)


def names(gm):
    return [character["name"] for character in answer(gm.get())["characters"]]


@pytest.mark.parametrize(
    ("name", "codec", "encoding"),
    [
        ("Волк", "cp1251", "windows-1251"),
        ("Żółw", "cp1250", "windows-1250"),
        ("Gaël’s", "cp1252", "windows-1252"),
        ("Gaël", "mac_roman", "macintosh"),
        ("狼①", "cp932", "shift_jis"),
        ("Wolf", "utf-16-le", "utf-16le"),
    ],
)
def test_another_encoding_is_asked_for_and_never_guessed(gm, name, codec, encoding):
    data = f"Name,Combat\r\n{name},2\r\n".encode(codec)
    refused = answer(upload(gm, data, to="/roster"), 422)
    assert "not saved as UTF-8" in refused["detail"]
    assert names(gm) == []
    assert name in {offer["encoding"]: offer["sample"] for offer in refused["encodings"]}[encoding]
    assert preview(gm, data, 422) == refused
    answer(upload(gm, data, to="/roster", encoding=encoding), 201)
    assert names(gm) == [name]


@pytest.mark.parametrize("codec", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_byte_order_mark_outranks_the_stated_encoding(gm, codec):
    data = "\ufeffName\n场摆Gaë".encode(codec)
    for stated in ({}, {"encoding": "windows-1251"}):
        assert preview(gm, data, **stated)["preview"][0]["name"] == "场摆Gaë"


def test_an_unknown_encoding_or_a_file_that_is_no_text_says_so(gm):
    assert "“klingon” is not an encoding" in preview(gm, b"Name\nWolf", 422, encoding="klingon")["detail"]
    refused = preview(gm, b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", 422)
    assert (refused.get("encodings"), "neither" in refused["detail"]) == (None, True)
    [error] = preview(gm, b"Name\nWolf\nOg\0re")["errors"]
    assert (error["row"], "NUL" in error["detail"]) == (3, True)


def test_a_character_file_is_decoded_in_the_same_way(gm):
    exported = gm.get(f"/characters/{gm.add('Gaël')}/export").text.encode("cp1252")
    assert "not saved as UTF-8" in answer(upload(gm, exported, to="/characters/import"), 422)["detail"]
    assert answer(upload(gm, exported, to="/characters/import", encoding="windows-1252"), 201)["name"] == "Gaël"


@pytest.mark.parametrize("written", [xlsx, ods])
def test_a_workbook_is_read_as_it_is(gm, written):
    book = written(Help=[["Fill in the next sheet"]], Wolves=ROWS, Ogres=[["Name"], ["Ogre"]])
    seen = preview(gm, book)
    assert (seen["sheet"], seen["sheets"]) == ("Wolves", ["Wolves", "Ogres"])
    [wolf] = seen["preview"]
    assert (wolf["row"], wolf["name"], wolf["count"], wolf["hidden"]) == (4, 'Волк, "grey"', 3, True)
    assert wolf["summary"] == ["Combat -2"]
    assert answer(upload(gm, book, to="/roster", sheet="Ogres"), 201)["sheet"] == "Ogres"
    assert names(gm) == ["Ogre"]


def test_a_cell_that_is_no_whole_number_is_never_taken_for_one(gm):
    odd = [1.234, 0.7, date(2026, 1, 2), "#DIV/0!"]
    errors = preview(gm, xlsx(Odd=[["Name", "Max hp"], *(["Wolf", value] for value in odd)]))["errors"]
    assert [(error["row"], error["column"]) for error in errors] == [(row, "Max hp") for row in (2, 3, 4, 5)]
    assert "percentage" in errors[1]["detail"]


def test_a_hidden_sheet_is_passed_over_and_a_refused_one_still_lists_the_others(gm):
    book = xlsx(hidden=["Old"], Old=PLAIN, Blank=[["Name"]], New=PLAIN)
    refused = preview(gm, book, 422)
    assert ("no characters" in refused["detail"], refused["sheets"]) == (True, ["Blank", "New"])
    assert "no sheet called “Old”" in preview(gm, book, 422, sheet="Old")["detail"]


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: xlsx(Help=[["Nothing here"]]), "no column headed Name"),
        (lambda: xlsx(Cut=PLAIN)[:900], "damaged"),
        (lambda: xlsx(Wide=[["Name", *[None] * 299, "x"]]), "300 columns"),
        (lambda: altered(xlsx(Long=PLAIN), b'r="B2"', b'r="B100001"'), "100,000 lines"),
        (lambda: altered(xlsx(Padded=PLAIN), b"<sheetData>", b"<sheetData>" + b" " * 51_000_000), "50,000,000 bytes"),
        (lambda: xlsx(Repeated=[["Name"], *[["W" * 30_000]] * 400]), "10,000,000 characters"),
        (lambda: altered(xlsx(Far=PLAIN), b'r="B2"', b'r="XFD1048576"'), "too large"),
        pytest.param(lambda: altered(xlsx(Far=PLAIN), b'r="B2"', b'r="ZZ100000"'), "too large", marks=ON_LINUX),
        pytest.param(
            lambda: altered(ods(Repeated=[["W" * 30_000]]), b"<table:table-row>", REPEATED),
            "too large",
            marks=ON_LINUX,
        ),
    ],
)
def test_a_workbook_that_is_damaged_or_past_a_limit_says_which(gm, make, reason):
    assert reason in preview(gm, make(), 422)["detail"]


@pytest.mark.parametrize("headings", ["Name,,Combat", "Name,,Combat,,"])
def test_a_remark_under_no_heading_is_left_out_and_named(gm, headings):
    data = f"{headings}\nWolf,,2,,ask Sam\nOgre,# boss,3\n,,,more next week\n".encode()
    remarks = [(2, "E", "ask Sam"), (3, "B", "# boss"), (4, "D", "more next week")]
    seen = preview(gm, data)
    assert [(cell["row"], cell["column"], cell["text"]) for cell in seen["unheaded"]] == remarks
    assert (seen["errors"], "ask Sam" in seen["html"]) == ([], True)
    assert answer(upload(gm, data, to="/roster"), 201)["unheaded"] == seen["unheaded"]
    assert names(gm) == ["Wolf", "Ogre"]


def test_a_number_that_a_comma_pushed_past_the_last_column_is_an_error(gm):
    [error] = preview(gm, b"Name,Max hp\nDragon,1,200")["errors"]
    assert "needs quotation marks" in error["detail"]
    assert preview(gm, b"Name,Max hp,\nDragon,1,200")["unheaded"] == [{"row": 2, "column": "C", "text": "200"}]
