"""Requests made up from the OpenAPI document, valid and not, with real tokens and ids, never get a 500."""

import json
from collections import Counter

import pytest
import schemathesis
from hypothesis import Phase, given, seed, settings
from hypothesis import strategies as st

from tests.guards.commands import COMMANDS
from tests.guards.effort import FULL, SEED
from tests.guards.people import secret_of
from tests.guards.routes import ROUTES
from tests.guards.story import Story
from tests.support.clients import answer, bearer, command

EXAMPLES = 30 if FULL else 2
MODES = list(schemathesis.GenerationMode)
COMMAND_PATH = "/api/campaigns/{campaign_id}/commands"
PREVIEW_PATH = "/api/campaigns/{campaign_id}/preview"


@pytest.fixture(scope="module")
def document(site):
    return answer(site.http.get("/openapi.json"))


def for_examples(operation, count, attempt):
    @seed(SEED)
    @settings(max_examples=count, phases=[Phase.generate])
    @given(st.one_of([operation.as_strategy(generation_mode=mode) for mode in MODES]))
    def examples(case):
        attempt(case)

    examples()


def test_each_operation(site, document):
    schema, statuses, story = schemathesis.openapi.from_dict(document), Counter(), Story(site)
    for path, methods in document["paths"].items():
        for method in methods if path not in (COMMAND_PATH, PREVIEW_PATH) else ():
            route = f"{method.upper()} {path}"
            row, here = ROUTES[route], Story(site) if method == "delete" else story
            real = row.request(route, here, secret := secret_of(row.allowed[-1], here, None))

            def attempt(case, real=real, secret=secret, route=route):
                ids = {name: value for name, value in real["path"].items() if name.endswith("_id")}
                case.path_parameters = {**case.path_parameters, **ids}
                response = case.call(base_url=site.url, headers=bearer(secret), timeout=20)
                assert response.status_code < 500, route
                statuses[response.status_code] += 1

            for_examples(schema[path][method], EXAMPLES, attempt)
    print(f"\nOperations: {statuses.total():,} requests, {dict(statuses)}")
    assert statuses[200] > statuses[401]


def test_each_command(site, document):
    """One at a time, at a table where it is in order, so that made-up values get past the search for its ids."""
    body = document["paths"][COMMAND_PATH]["post"]["requestBody"]["content"]["application/json"]["schema"]
    kinds, statuses = sorted(body["discriminator"]["mapping"].items()), Counter()
    for kind, reference in kinds if FULL else kinds[SEED % 12 :: 12]:
        post = {"requestBody": {"required": True, "content": {"application/json": {"schema": {"$ref": reference}}}}}
        schema = schemathesis.openapi.from_dict(document | {"paths": {"/": {"post": post | {"responses": {}}}}})
        row = COMMANDS[kind]
        story, real = row.staged(site, kind)
        ids = {name: real[name] for name, value in row.fields.items() if "'{" in repr(value)}

        def attempt(case, sender=story[row.allowed[-1]], ids=ids, kind=kind):
            if isinstance(case.body, dict):
                content = json.dumps(case.body | ids | command(kind))
                headers = bearer(sender.token) | {"Content-Type": "application/json"}
                for door in ("preview", "commands"):
                    status = site.http.post(f"{sender.path}/{door}", content=content, headers=headers).status_code
                    assert status < 500, kind
                statuses[status] += 1

        for_examples(schema["/"]["post"], EXAMPLES, attempt)
        assert site.http.get(story.gm.page, headers=bearer(story.gm.token)).is_success, kind
    print(f"\nCommands: {statuses.total():,} requests, {dict(statuses)}")
    assert statuses[200]
    assert statuses[422]
