"""Runs tutti-cli, which is the first argument, under a locale built in a scratch folder."""

import atexit
import functools
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

PROGRAM = Path(sys.argv.pop(1)).resolve()
SCRATCH = Path(tempfile.mkdtemp(prefix="tutti-locale-"))
atexit.register(shutil.rmtree, SCRATCH)

# The mean is 2.5 and the variance 1.25. The MSE of `near` is 0.25, and that of `far` 1.5625.
NEAR = "id,actual,prediction\na,1,1.5\nb,2,2.5\nc,3,2.5\nd,4,3.5\n"
FAR = "id;actual;prediction\na;1;2,25\nb;2;0,75\nc;3;4,25\nd;4;2,75\n"
DATA = "x,day,shade,y\n" + "".join(
    f"{i * 17 % 23 + 0.25},2020-{i % 12 + 1:02}-15,{'red' if i % 4 < 2 else 'blue'},"
    f"{i * 17 % 23 * 1000.5 + i % 7}\n" for i in range(120))


@functools.cache
def environment(locale):
    if locale != "C":
        subprocess.run(["localedef", "-i", locale, "-f", "UTF-8", SCRATCH / f"{locale}.UTF-8"],
                       check=True)
    # With LOCPATH set, the C library still finds its own C.UTF-8.
    return {**os.environ, "LOCPATH": str(SCRATCH), "LC_ALL": f"{locale}.UTF-8", "LANGUAGE": ""}


def new_folder():
    folder = Path(tempfile.mkdtemp(dir=SCRATCH))
    for name, text in [("near.csv", NEAR), ("far.csv", FAR), ("data.csv", DATA)]:
        (folder / name).write_text(text, encoding="utf-8")
        os.utime(folder / name, (1e9, 1e9))  # A project holds its files' dates.
    return folder


def run(locale, arguments, folder=None, status=0, **variables):
    result = subprocess.run([PROGRAM, *shlex.split(arguments)], cwd=folder or new_folder(),
                            env=environment(locale) | variables, capture_output=True,
                            encoding="utf-8")
    assert result.returncode == status, f"{arguments}: {result.returncode}\n{result.stderr}"
    return result


def without_seconds(value):
    """Parsed JSON without its timings, which differ from run to run."""
    if isinstance(value, dict):
        return {key: without_seconds(item) for key, item in value.items() if key != "seconds"}
    if isinstance(value, list):
        return [without_seconds(item) for item in value]
    return value
