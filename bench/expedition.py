"""One token that its player moves through a map, while players' pages watch through the host's line."""

import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

import httpx
from playwright.sync_api import Browser, Page

from bench import machine, screens
from bench.campaigns import GM, Api, Size, found
from bench.maps import upload
from bench.servers import Running
from bench.terrain import Terrain
from bench.uplink import Uplink
from bench.walks import Cell
from bench.wire import Failure

MOVER, PLAYERS = 1, 5
CELL_PX = 60
# As for a token that is moved by the arrow keys: the view jumps to it when it is this near the edge.
EDGE_PX = 40
QUIET_SECONDS, PATIENCE_SECONDS = 0.2, 120
AFTER_A_FRAME = "new Promise((done) => requestAnimationFrame(() => setTimeout(() => done({ ...at, decoding }))))"
GO_TO_TOKEN = "document.querySelector('[data-map-view=find]').click()"


class Viewing(NamedTuple):
    screens: int
    scale: int
    fitted: bool
    """Whether the pages frame all the known ground, as they do until a player touches the view."""


class Cost(NamedTuple):
    """Of one step. Times are seconds from the drop, to the slowest page."""

    answer: float
    cpu: float
    sent: float = 0
    """Bytes to one player."""
    last_byte: float = 0
    painted: float = 0


def cpu_seconds(pid: int) -> float:
    if sys.platform != "linux":
        return machine.cpu_seconds(pid)
    # The id that clock_getcpuclockid(3) gives. psutil counts in ticks of 10 ms, which is more than a step may take.
    return time.clock_gettime(~pid << 3 | 2)


class Expedition:
    def __init__(self, server: Running, api: Api, terrain: Terrain, start: Cell) -> None:
        self._server, self._api, self._at, self._centre = server, api, start, start
        self._pages: list[Page] = []
        self._campaign = campaign = found(api, "fast", Size(PLAYERS + 1, PLAYERS, fighters=2, tokens=2))
        api.command(campaign, GM, type="end_encounter")
        campaign.scene = scene = upload(server.port, campaign, terrain.file)
        scenes = api.get(campaign.api, campaign.tokens[GM]).json()["scenes"]
        self._scene = next(each for each in scenes if each["id"] == scene)
        api.command(campaign, GM, type="edit_scene", scene=scene, fog="sight", dark=False)
        hero = campaign.heroes[MOVER]
        api.command(campaign, GM, type="place_tokens", scene=scene, characters=[hero], **self._point(start))
        api.command(campaign, GM, type="show_scene", scene=scene)

    def _point(self, cell: Cell) -> dict[str, float]:
        return {axis: (n + 0.5) * self._scene["cell"] for axis, n in zip("xy", cell, strict=True)}

    @contextmanager
    def watched(self, browser: Browser, viewing: Viewing) -> Iterator[Uplink]:
        """Opens the pages, centred on the token, and waits for their picture. The drops then take the same line."""
        campaign, direct = self._campaign, self._api
        self._centre, self._follows = self._at, not viewing.fitted
        camera = None if viewing.fitted else self._point(self._at) | {"zoom": CELL_PX / self._scene["cell"]}
        with ExitStack() as stack:
            uplink = stack.enter_context(Uplink(self._server.port, viewing.screens + 1).running())
            for_drops, *self._counters = uplink.counters
            site = f"http://127.0.0.1:{for_drops.port}"
            self._api = Api(stack.enter_context(httpx.Client(base_url=site, timeout=PATIENCE_SECONDS, trust_env=False)))
            for seat, counter in enumerate(self._counters, 1):
                you = direct.get(campaign.api, campaign.tokens[seat]).json()["you"]["id"]
                stored: dict[str, object] = {f"camera-{campaign.scene}-{you}": camera}
                self._pages.append(screens.sit(browser, counter.port, campaign, seat, viewing.scale, stored))
                stack.callback(self._pages[-1].context.close)
            self.panel = self._pages[0].evaluate("['Width', 'Height'].map((n) => window['map-clear'][`client${n}`])")
            self.settle(0)
            yield uplink
        self._pages, self._api = [], direct

    def used(self) -> tuple[float, float]:
        """So far: the server's CPU seconds, and the bytes to one of the open pages, on average."""
        sent = sum(counter.sent for counter in self._counters) / len(self._pages) if self._pages else 0
        return cpu_seconds(self._server.pid), sent

    def settle(self, dropped: float) -> tuple[float, float]:
        """Waits for the pages to have and to paint all that follows a drop. Returns the seconds that each took."""
        began = time.time()
        while time.time() < began + PATIENCE_SECONDS:
            time.sleep(0.02)
            last_byte = max(counter.last_byte for counter in self._counters)
            if time.time() < max(began, last_byte) + QUIET_SECONDS or self._is_busy():
                continue
            # A page that is short of CPU may not have asked for its picture yet, so each must first draw a frame.
            asked, pages = time.time(), [page.evaluate(AFTER_A_FRAME) for page in self._pages]
            if not all(self._has_painted(at, dropped) for at in pages):
                continue
            painted = max(last_byte, *(at.get(what, 0) for at in pages for what in ("map", "picture")))
            unchanged = last_byte == max(counter.last_byte for counter in self._counters)
            if unchanged and painted < asked - QUIET_SECONDS / 2 and not self._is_busy():
                return last_byte - dropped, painted - dropped
        raise Failure(f"The pages had not finished painting a step after {PATIENCE_SECONDS} s.")

    def _has_painted(self, at: dict[str, float], dropped: float) -> bool:
        return at.get("map", 0) > dropped and not at["decoding"] and ("picture" in at or not self._scene["picture"])

    def _is_busy(self) -> bool:
        return any(counter.is_busy() for counter in self._counters)

    def follow(self, cell: Cell) -> bool:
        """Centres the views on the token if its next step would be too near their edge, and says whether it did."""
        if not (self._pages and self._follows):
            return False
        offsets = zip(cell, self._centre, self.panel, strict=True)
        if all(abs(n - centre) * CELL_PX < side / 2 - EDGE_PX for n, centre, side in offsets):
            return False
        self._centre = self._at
        for page in self._pages:
            page.evaluate(GO_TO_TOKEN)
        return True

    def drop(self, cell: Cell) -> float:
        """Returns when the move was sent."""
        campaign, self._at, sent = self._campaign, cell, time.time()
        moves = [{"character": campaign.heroes[MOVER], **self._point(cell)}]
        self._api.command(campaign, MOVER, type="move_tokens", scene=campaign.scene, moves=moves)
        return sent

    def step(self, cell: Cell) -> Cost:
        """Any jump of the view comes first, and is no part of the cost."""
        if self.follow(cell):
            self.settle(0)
        before, dropped = self.used(), self.drop(cell)
        answer = time.time() - dropped
        times = self.settle(dropped) if self._pages else ()
        return Cost(answer, *(after - was for after, was in zip(self.used(), before, strict=True)), *times)
