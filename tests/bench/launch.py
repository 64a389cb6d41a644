#!/usr/bin/python3
"""Times launch to a visible window under Xvfb, and reads the idle window's resident memory."""

import statistics
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "tests" / "e2e"))

import desktop  # noqa: E402


def launch() -> tuple[float, int]:
    start = time.perf_counter()
    with subprocess.Popen([ROOT / "build/src/app/tutti"], stderr=subprocess.DEVNULL) as app:
        while subprocess.run(["xdotool", "search", "--onlyvisible", "--pid", str(app.pid)],
                             capture_output=True).returncode:
            assert app.poll() is None, "The window did not open"
        seconds = time.perf_counter() - start
        time.sleep(0.6)
        status = Path(f"/proc/{app.pid}/status").read_text()
        app.kill()
    return seconds, int(status.split("VmRSS:")[1].split()[0]) // 1024


if __name__ == "__main__":
    desktop.start()
    print("{:.2f} s, {} MiB".format(*map(statistics.median, zip(*(launch() for _ in range(7))))))
