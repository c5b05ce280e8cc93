"""A script that runs the command in its arguments until that ends, or until its own standard input closes.

The input closes however the server ends, even if it is killed. A tunnel that outlived it would share whatever came to
listen on the port next.
"""

import os
import signal
import subprocess
import sys
import threading


def main() -> None:
    try:
        child = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL)
    except OSError as error:
        sys.exit(str(error))

    def kill(*_signal: object) -> None:
        # The command may be a package manager's wrapper, so its children must go too.
        if sys.platform == "win32":
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(child.pid)], capture_output=True, check=False)
        else:
            os.killpg(os.getpid(), signal.SIGKILL)

    def kill_at_eof() -> None:
        os.read(sys.stdin.fileno(), 1)
        kill()

    signal.signal(signal.SIGTERM, kill)
    threading.Thread(target=kill_at_eof, daemon=True).start()
    try:
        child.wait()
    finally:
        kill()


if __name__ == "__main__":
    main()
