#!/usr/bin/python3
"""Times the real window under Xvfb: its steps, its frames and Cancel. Prints Markdown tables.

    ninja -C build programs tests/bench/window-driver && tests/bench/window.py [--cpu] [RUN…]

A RUN is SCENARIO or SCENARIO:DATA, such as frames:numbers. The tables that it reads are generated
once and kept in the build folder.
"""

import argparse
import math
import os
import random
import shutil
import statistics
import subprocess
import sys
from collections import defaultdict, namedtuple
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "tests" / "e2e"))

import desktop  # noqa: E402

FOLDER = ROOT / "build" / "tests" / "bench"
N_MEMBERS = 10

Reading = namedtuple("Reading", "shown stopped done longest_turn busy rendering n_frames")


def write_outputs(folder, n_rows, classes):
    """A file for each member, each with its rows in another order."""
    generator = random.Random(1)
    signal = [generator.gauss(0, 1) for _ in range(n_rows)]
    truth = [value + generator.gauss(0, 0.5) for value in signal]
    order = list(range(n_rows))
    for member in range(N_MEMBERS):
        with open(folder / f"model-{member}.csv", "w") as file:
            file.write("id,target,probability\n" if classes else "id,target,prediction\n")
            for row in order:
                guess = signal[row] + generator.gauss(0, 0.3 + member / 30)
                file.write(f"{row + 7001},{truth[row] > 0:d},{1 / (1 + math.exp(-3 * guess)):.6f}\n"
                           if classes else f"{row + 7001},{truth[row]:.5f},{guess:.5f}\n")
        generator.shuffle(order)


def write_dataset(folder, n_rows, n_features):
    generator = random.Random(2)
    with open(folder / "table.csv", "w") as file:
        file.write("".join(f"x{index}," for index in range(n_features)) + "target\n")
        for _ in range(n_rows):
            x = [generator.uniform(-2, 2) for _ in range(n_features)]
            y = x[0] + math.sin(2 * x[1]) + x[2] * x[3] + generator.gauss(0, 0.5)
            file.write(",".join(f"{value:.4f}" for value in [*x, y]) + "\n")


DATA = {
    "small": ("10k rows, 10 members", write_outputs, 10_000, False),
    "numbers": ("1M rows, 10 members", write_outputs, 1_000_000, False),
    "classes": ("1M rows, 10 members, two classes", write_outputs, 1_000_000, True),
    "short": ("10k × 10", write_dataset, 10_000, 10),
    "houses": ("20,640 × 9", write_dataset, 20_640, 9),
    "tall": ("500k × 9", write_dataset, 500_000, 9),
    "long": ("1M × 10", write_dataset, 1_000_000, 10),
    "wide": ("2k × 1,000", write_dataset, 2_000, 1_000),
}
RUNS = ["compare:small", "compare:numbers", "compare:classes", "train:short", "train:tall",
        "train:wide", "rows:long", "rows:numbers", "frames:numbers", "frames:classes",
        "cancel-files:numbers", "cancel-training:long", "explain:houses"]


def files_of(data):
    folder = FOLDER / "window-data" / data
    if not folder.exists():
        _, write, *shape = DATA[data]
        unfinished = folder.with_suffix(".part")
        unfinished.mkdir(parents=True, exist_ok=True)
        write(unfinished, *shape)
        unfinished.rename(folder)
    return sorted(folder.iterdir())


def play(run, clock, home, tables):
    scenario, data = run.split(":")
    output = subprocess.check_output([FOLDER / "window-driver", clock, scenario, *files_of(data)],
                                     cwd=home, text=True)
    # The driver leaves its work unsaved, and the next run would offer to recover it.
    shutil.rmtree(home / ".local" / "state", ignore_errors=True)
    for line in output.splitlines():
        table, name, *values = line.split("\t")
        tables[table][DATA[data][0], name].append(Reading(*map(float, values)))
    for written in home.glob("[!.]*.*"):
        written.unlink()


def step_cells(readings):
    return [statistics.median(reading.shown for reading in readings),
            statistics.median(reading.done for reading in readings),
            max(reading.longest_turn for reading in readings)]


def frame_cells(readings):
    """A move that changes nothing on screen, as on a chart that does not zoom, is left out."""
    drawn = [reading for reading in readings if reading.n_frames > 0]
    if not drawn:
        return [math.nan] * 5
    return [statistics.median((each.busy - each.rendering) / each.n_frames for each in drawn),
            statistics.median(each.rendering / each.n_frames for each in drawn),
            statistics.median(each.busy / each.n_frames for each in drawn),
            max(each.longest_turn for each in drawn),
            statistics.median(each.done for each in drawn)]


def cancel_cells(readings):
    return [len(readings), statistics.median(reading.stopped for reading in readings),
            max(reading.stopped for reading in readings),
            max(reading.longest_turn for reading in readings)]


TABLES = {
    "step": (step_cells, "Step, in ms", "Scores or rows shown", "All done and drawn",
             "Longest turn"),
    "frame": (frame_cells, "Frame, in ms", "Events, layout and drawing", "GTK's renderer",
              "Whole frame", "Longest turn", "Input to final picture"),
    "cancel": (cancel_cells, "Cancel, in ms", "Tries", "Until work stops", "At worst",
               "Longest turn"),
}


def print_table(rows, cells_of, *titles):
    lines = [["Data", *titles], ["---"] * (len(titles) + 1)]
    for names, readings in rows.items():
        lines.append([*names, *("" if math.isnan(cell) else f"{cell:,.0f}"
                                for cell in cells_of(readings))])
    print("".join(f"| {' | '.join(line)} |\n" for line in lines))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--cpu", action="store_true",
                        help="time turns and frames by the main thread's processor time")
    parser.add_argument("runs", nargs="*", metavar="RUN", help=", ".join(RUNS))
    options = parser.parse_args()
    runs = [run for run in RUNS
            if not options.runs or {run, run.split(":")[0]} & set(options.runs)]
    if not runs:
        parser.error("there is no such run")

    home = desktop.start()
    # The renderer that tutti's main() chooses.
    os.environ.setdefault("GSK_RENDERER", "cairo")
    tables = defaultdict(lambda: defaultdict(list))
    for run in runs:
        play(run, "cpu" if options.cpu else "wall", home, tables)
    for name, rows in tables.items():
        print_table(rows, *TABLES[name])


if __name__ == "__main__":
    main()
