"""Export, import, backup, restore and deletion, and what each costs a table that is playing meanwhile."""

import subprocess
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from io import BytesIO
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import IO

import click
import psutil
from PIL import Image

from bench import options
from bench.database import fresh_database
from bench.report import milliseconds, progress, report
from tests.campaigns.files import files_of, lines_of, with_lines, zipped
from tests.campaigns.furnishing import furnish, upload
from tests.support.clients import Client, Site, answer, bearer
from tests.support.server import HOST_KEY, STORYTABLE, environment

PATIENCE_SECONDS = 900
HEAD = ("Database", "Campaign", "Job", "Seconds", "File, MB", "Server's growth, MB", "Other table: median, worst ms")


def grown(site: Site, entries: int, characters: int, maps: int) -> bytes:
    """An export with noisy 4,000 px maps, whose log and library repeat those of a real evening."""
    gm, *_ = furnish(site)
    for _ in range(maps):
        Image.merge("RGB", [Image.effect_noise((4000, 4000), 20) for _ in "rgb"]).save(noise := BytesIO(), "JPEG")
        upload(gm, "/scenes", noise.getvalue())
    files = files_of(gm.get("/export").content)
    cast = lines_of(files, "characters")
    cast += [cast[-1] | {"id": f"extra{n}", "name": f"Extra {n}"} for n in range(characters - len(cast))]
    log = islice(cycle(lines_of(files, "entries")), entries)
    log = (line | {"text": f"{line['text']} {n}", "at": line["at"] + n} for n, line in enumerate(log))
    return zipped(with_lines(with_lines(files, "characters", cast), "entries", list(log)))


def watched(site: Site, other: Client, job: Callable[[], object]) -> tuple[float, str, str]:
    """Seconds, the server's growth in memory, and how long the other table's chat took meanwhile."""
    server, waits = psutil.Process(site.process.pid), []
    before = peak = server.memory_info().rss

    def timed() -> float:
        start = time.perf_counter()
        job()
        return time.perf_counter() - start

    with ThreadPoolExecutor(1) as thread:
        running = thread.submit(timed)
        while not waits or not running.done():
            start = time.perf_counter()
            other.do("say", text="Still playing")
            waits.append(time.perf_counter() - start)
            peak = max(peak, server.memory_info().rss)
            time.sleep(0.05)
    return (
        running.result(),
        f"{(peak - before) / 1e6:,.0f}",
        f"{milliseconds(median(waits))}, {milliseconds(max(waits))}",
    )


@contextmanager
def serving(folder: Path, postgres: str | None) -> Iterator[Site]:
    folder.mkdir()
    with fresh_database(folder, postgres) as url, Site(folder, database_url=url) as site:
        site.http.timeout = PATIENCE_SECONDS
        yield site


def measure(scratch: Path, postgres: str | None, archive: Path) -> Iterator[tuple[str, ...]]:
    export, backup, arrived = scratch / "export.zip", scratch / "backup.zip", []
    (scratch / "restored").mkdir()
    with serving(scratch / "server", postgres) as site, fresh_database(scratch / "restored", postgres) as empty:

        def import_campaign(file: IO[bytes]) -> None:
            sent = site.http.post("/api/campaigns/import", files={"file": file}, headers=bearer(HOST_KEY))
            arrived.append(Client(site, **answer(sent, 201)))

        def take_out() -> None:
            gm = arrived[0]
            with (
                site.http.stream("GET", f"{gm.path}/export", headers=bearer(gm.token)) as got,
                export.open("wb") as out,
            ):
                out.writelines(got.raise_for_status().iter_bytes())

        def run(*arguments: object) -> None:
            command = [*STORYTABLE, *map(str, arguments)]
            subprocess.run(command, env=environment(**site.settings), check=True, stdout=subprocess.DEVNULL)

        def delete() -> None:
            named = {"name": "The Drowned Bell"}
            site.http.delete(arrived[0].path, params=named, headers=bearer(HOST_KEY)).raise_for_status()

        other = site.found()
        with archive.open("rb") as file:
            for name, made, job in (
                ("Nothing", None, lambda: time.sleep(1)),
                ("Import", archive, lambda: import_campaign(file)),
                ("Export", export, take_out),
                ("Backup", backup, lambda: run("backup", backup)),
                ("Restore", backup, lambda: run("restore", backup, "--database-url", empty)),
                ("Delete", None, delete),
            ):
                progress(name)
                seconds, *costs = watched(site, other, job)
                yield name, f"{seconds:,.2f}", f"{made.stat().st_size / 1e6:,.1f}" if made else "", *costs


@click.command()
@options.postgres
@options.folder
@click.option("--entries", default=200_000, show_default=True, help="In the large campaign.")
@click.option("--characters", default=500, show_default=True)
@click.option("--maps", default=10, show_default=True)
def main(postgres: str | None, folder: Path | None, entries: int, characters: int, maps: int) -> None:
    rows = []
    with TemporaryDirectory(dir=folder, prefix="storytable-bench-") as name:
        sizes = {"Small": (200, 5, 0), "Large": (entries, characters, maps)}
        with serving(Path(name) / "source", None) as site:
            for size, counts in sizes.items():
                (Path(name) / f"{size}.zip").write_bytes(grown(site, *counts))
        for database, server in options.databases(postgres):
            for size in sizes:
                (scratch := Path(name) / f"{database}-{size}").mkdir()
                rows += [(database, size, *row) for row in measure(scratch, server, Path(name) / f"{size}.zip")]
    notes = [
        "Small: 200 log entries, 5 characters and 3 small pictures.",
        f"Large: {entries:,} entries, {characters:,} characters and {maps} maps of 4,000 px.",
        "Backup and restore include starting the command. The other table chats over HTTP 20 times a second at most.",
    ]
    report(HEAD, rows, notes)


if __name__ == "__main__":
    main()
