"""Starting `python -m` programs as forks of a process that has already imported Storytable."""

import multiprocessing
import os
import runpy
import subprocess
import sys


def _for_python(environment):
    return {name: value for name, value in environment.items() if name.startswith(("PYTHON", "LC_", "LANG", "TZ"))}


_AT_START = _for_python(os.environ)


def can_fork(program, environment):
    """Not through a wrapper, and not with variables that only a new interpreter would read."""
    return list(program[:-1]) == [sys.executable, "-m"] and _for_python(environment) == _AT_START


class Forked:
    """What tests use of `subprocess.Popen`. All output is added to the file `log`."""

    def __init__(self, module, arguments, environment, log):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(["tests.support.preloaded"])
        self._process = context.Process(target=_run, args=(module, arguments, environment, log), daemon=True)
        self._process.start()
        self.pid, self.kill, self.terminate = self._process.pid, self._process.kill, self._process.terminate

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired(self._process.name, timeout)
        return self.poll()

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)


def _run(module, arguments, environment, log):
    with log.open("a") as file:
        os.dup2(file.fileno(), sys.stdout.fileno())
        os.dup2(file.fileno(), sys.stderr.fileno())
    os.environ.clear()
    os.environ.update(environment)
    sys.argv[1:] = arguments
    runpy.run_module(module, run_name="__main__")
