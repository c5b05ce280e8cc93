"""A backup or restore that is cut short, or has no room, leaves no copy of the database behind."""

import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager

import pytest

from tests.support.server import STORYTABLE, Server, environment
from tests.support.small_disks import with_small_files
from tests.upgrade.freeze import FROZEN, thaw

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")
NEWEST = max(FROZEN.iterdir())


class Job:
    """`folder` is where it works, and `source` the database that it reads."""

    def __init__(self, name, home):
        (old := home / "old").mkdir()
        self.name, self.source = name, thaw(NEWEST, old / "storytable.db")
        self.folder = home / ("backups" if name == "backup" else "data")
        self.folder.mkdir()
        self._environment = environment(data_dir=old if name == "backup" else self.folder)

    def start(self, *arguments, wrapper=()):
        arguments = arguments or [self.folder / "night.zip" if self.name == "backup" else self.source]
        command = [*wrapper, *STORYTABLE, self.name, *arguments]
        return subprocess.Popen(command, env=self._environment, stderr=subprocess.PIPE, text=True)

    @contextmanager
    def midway(self):
        """It waits for its source, with its copy begun, until the block ends."""
        with closing(sqlite3.connect(self.source)) as holder:
            holder.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE")
            process = self.start()
            while not list(self.folder.glob(".*/storytable.db")):
                assert process.poll() is None, process.communicate()
                time.sleep(0.02)
            yield process
        process.communicate(timeout=60)

    def hidden(self):
        return list(self.folder.glob(".*"))


@pytest.fixture(params=["backup", "restore"])
def job(request, tmp_path):
    return Job(request.param, tmp_path)


def test_closing_the_terminal_leaves_nothing(job):
    with job.midway() as process:
        process.send_signal(signal.SIGHUP)
    assert process.returncode != 0
    assert list(job.folder.iterdir()) == []


def test_what_a_killed_one_left_is_cleared_by_the_next(job):
    with job.midway() as process:
        process.kill()
    assert job.hidden()
    assert job.start().communicate()[1] == ""
    assert job.hidden() == []


def test_what_a_killed_restore_left_is_cleared_by_the_server(tmp_path):
    job = Job("restore", tmp_path)
    with job.midway() as process:
        process.kill()
    with Server(tmp_path):
        assert job.hidden() == []


def test_one_that_is_still_at_work_is_left_alone(tmp_path):
    job = Job("backup", tmp_path)
    (other := tmp_path / "other").mkdir()
    thaw(NEWEST, other / "storytable.db")
    with job.midway() as first:
        assert job.start(job.folder / "other.zip", "--data-dir", other).communicate()[1] == ""
    assert first.returncode == 0
    assert sorted(file.name for file in job.folder.iterdir()) == ["night.zip", "other.zip"]


def test_a_full_disk_is_named_and_the_database_is_not_blamed(job):
    line = job.start(wrapper=with_small_files(100_000)).communicate()[1]
    assert f"the disk that holds {job.folder} is full" in line
    assert "database" not in line.replace(str(job.folder.parent), "")
    assert list(job.folder.iterdir()) == []
