"""What the host can watch."""

import re
from pathlib import Path

from prometheus_client.parser import text_string_to_metric_families

from tests.support.clients import bearer, refusal
from tests.support.server import HOST_KEY


def scraped(site):
    response = site.http.get("/metrics", headers=bearer(HOST_KEY))
    assert response.status_code == 200
    return [sample for family in text_string_to_metric_families(response.text) for sample in family.samples]


def figures(site):
    return {sample.name.removeprefix("storytable_"): sample.value for sample in scraped(site)}


def test_metrics_take_the_host_key_even_with_open_hosting(public_site):
    for headers in ({}, bearer(public_site.found().token)):
        assert "host key" in refusal(public_site.http.get("/metrics", headers=headers), 401)


def test_metrics_count_what_is_stored(site, gm):
    before = figures(site)
    for _ in range(3):
        gm.do("say", text="Hello")
    after = figures(site)
    assert after["actions_stored_total"] - before["actions_stored_total"] == 3
    assert after["commit_seconds_total"] > before["commit_seconds_total"]
    assert after["database_up"] == 1
    assert after["tables_loaded"] >= 1


def test_metrics_name_nothing_but_the_process(site, gm):
    samples = scraped(site)
    assert {label for sample in samples for label in sample.labels} == {"process", "le"}
    assert {sample.labels["process"] for sample in samples} == {str(site.process.pid)}


def test_the_manual_lists_every_metric(site):
    manual = (Path(__file__).parents[2] / "docs" / "hosting.md").read_text(encoding="utf-8")
    ours = {sample.name for sample in scraped(site) if sample.name.startswith("storytable_")}
    names = {re.sub(r"^storytable_|_(bucket|count|sum|created)$", "", name) for name in ours}
    assert [name for name in names if f"`{name}`" not in manual] == []
