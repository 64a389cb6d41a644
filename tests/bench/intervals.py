#!/usr/bin/env python3
"""Measures how many true values the 90% intervals hold, and how many ordinary rows are marked.

    tests/bench/intervals.py SAMPLES [--models linear,lgbm] [--repeats 5]

A third of each table is held out: random rows, random groups, or the latest rows. The rest is
cross-validated in the same way and saved, and the project is applied to that third.
"""

import argparse
import csv
import random
import statistics
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

CLI = Path(__file__).resolve().parents[2] / "build" / "src" / "cli" / "tutti-cli"
Rows = list[list[str]]


@dataclass
class Sample:
    path: str
    target: str
    groups: str = ""
    in_time: bool = False  # The file is in time order.


SAMPLES = [
    Sample("datasets/concrete.csv", "strength"),
    Sample("datasets/california_housing.csv", "median_house_value"),
    Sample("datasets/winequality-red.csv", "quality"),
    Sample("datasets/ames.csv", "SalePrice"),
    Sample("more/wages.csv", "wage"),
    Sample("more/meats.csv", "protein"),
    Sample("more/college.csv", "Apps"),
    Sample("more/toyota.csv", "Price"),
    Sample("more/pigs.csv", "Weight", groups="Pig"),
    Sample("more/males.csv", "wage", groups="nr"),
    Sample("more/chicago.csv", "ridership", in_time=True),
    Sample("more/seoul_bikes.csv", "Rented Bike Count", in_time=True),
]


def read(path: Path) -> Rows:
    with open(path, newline="", encoding="utf-8") as file:
        separator = ";" if ";" in file.readline() else ","
        file.seek(0)
        return list(csv.reader(file, delimiter=separator))


def split(sample: Sample, header: list[str], rows: Rows, seed: int) -> tuple[Rows, Rows]:
    keys = [row[header.index(sample.groups)] if sample.groups else str(number)
            for number, row in enumerate(rows)]
    units = list(dict.fromkeys(keys))
    if not sample.in_time:
        random.Random(seed).shuffle(units)
    held_out = set(units[2 * len(units) // 3:])
    return ([row for row, key in zip(rows, keys) if key not in held_out],
            [row for row, key in zip(rows, keys) if key in held_out])


def run(folder: str, *arguments: str) -> str:
    return subprocess.run([str(CLI), *arguments, "--threads", "1"], cwd=folder, check=True,
                          capture_output=True, text=True).stderr


def measure(sample: Sample, table: Rows, models: str, seed: int) -> list[float]:
    """The coverage, that of each fifth of the predictions, the share marked, and 1 for drift."""
    header = table[0]
    old, new = split(sample, header, table[1:], seed)
    folds = (["--group-by", sample.groups] if sample.groups else
             ["--order-by", "row"] if sample.in_time else ["--validation", "shuffled"])
    with tempfile.TemporaryDirectory() as folder:
        for name, rows in ("old.csv", old), ("new.csv", new):
            with open(Path(folder) / name, "w", newline="", encoding="utf-8") as file:
                csv.writer(file).writerows([header, *rows])
        run(folder, "compare", "--data", "old.csv", "--target", sample.target, "--task",
            "regression", "--train", models, "--save", "p.tutti", *folds)
        told = run(folder, "apply", "--project", "p.tutti", "--data", "new.csv", "--interval",
                   "0.9", "--warnings", "--predictions", "out.csv")
        answers = read(Path(folder) / "out.csv")[1:]
    truth = [float(row[header.index(sample.target)]) for row in new]
    order = sorted(range(len(new)), key=lambda i: float(answers[i][1]))
    held = [float(answers[i][2]) <= truth[i] <= float(answers[i][3]) for i in order]
    fifths = [held[k * len(held) // 5:(k + 1) * len(held) // 5] for k in range(5)]
    return [*map(statistics.fmean, [held, *fifths]),
            statistics.fmean(row[4] != "" for row in answers), float("drifted" in told)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("samples", type=Path)
    parser.add_argument("--models", default="linear,lgbm", help="The recommended entry is applied")
    parser.add_argument("--repeats", type=int, default=5)
    options = parser.parse_args()
    print("| Table | Folds | Covered | In each fifth | Marked | Drifted |\n" + "|---" * 6 + "|")
    for sample in SAMPLES:
        table = read(options.samples / sample.path)
        runs = [measure(sample, table, options.models, seed)
                for seed in range(1 if sample.in_time else options.repeats)]
        overall, *fifths, marked, drifted = map(statistics.fmean, zip(*runs))
        folds = "grouped" if sample.groups else "time" if sample.in_time else "shuffled"
        print(f"| {Path(sample.path).stem} | {folds} | {overall:.1%} | {min(fifths):.1%} to "
              f"{max(fifths):.1%} | {marked:.1%} | {drifted * len(runs):.0f} of {len(runs)} |",
              flush=True)


if __name__ == "__main__":
    main()
