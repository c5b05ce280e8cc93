"""Coming back to a seat, timed through the join page's forms for bench.features."""

from statistics import median

import httpx

from bench.campaigns import GM, Api, Campaign
from bench.timings import PLAYER, Timings, timed, typical
from bench.wire import Failure

PASSPHRASE = "a quiet harbour"


def time_returning(api: Api, port: int, campaign: Campaign, repeats: int) -> Timings:
    gm, player = campaign.tokens[GM], campaign.tokens[PLAYER]
    address = f"http://127.0.0.1:{port}/join/{api.get(campaign.api, gm).json()['invite']}/return"
    name = api.get(campaign.api, player).json()["you"]["name"]
    with httpx.Client(trust_env=False) as browser:

        def claim(passphrase: str = "") -> None:
            browser.cookies.clear()
            if not (response := browser.post(address, data={"name": name, "passphrase": passphrase})).is_redirect:
                raise Failure(f"That's me was answered {response.status_code}.")

        def time_letting_in() -> float:
            claim()
            request = api.get(campaign.api, gm).json()["seat_requests"][-1]["id"]
            return timed(lambda: api.command(campaign, GM, type="let_in", request=request))

        def set_passphrase() -> None:
            body, headers = {"passphrase": PASSPHRASE}, {"Authorization": f"Bearer {player}"}
            browser.post(
                f"http://127.0.0.1:{port}{campaign.api}/passphrase", json=body, headers=headers
            ).raise_for_status()

        return {
            ("Ask for a seat", "POST"): typical(claim, repeats),
            ("Let in", "POST"): median(time_letting_in() for _ in range(repeats)),
            ("Set a passphrase", "POST"): typical(set_passphrase, repeats),
            ("Come back with it", "POST"): typical(lambda: claim(PASSPHRASE), repeats),
        }
