#!/usr/bin/env python3
"""Times `tutti-cli apply` with a saved lgbm against only reading and writing the same rows.

    ninja -C build tests/bench/copy-driver && tests/bench/apply.py [--rows N] [--threads N]

The yardstick reads the file and writes one computed number for each row, with the same reader and
writer. With the inputs, both write every column again.
"""

import argparse
import resource
import subprocess
import tempfile
from functools import partial
from pathlib import Path

import numpy as np

from harness import ROOT, THREADS, generate, median_seconds, print_header, print_row

CLI = ROOT / "build" / "src" / "cli" / "tutti-cli"
COPY = ROOT / "build" / "tests" / "bench" / "copy-driver"
TRAINING_ROWS = 50_000
REPEATS = 5


def write(path: Path, columns: np.ndarray, names: list[str]) -> None:
    np.savetxt(path, columns, fmt="%.6g", delimiter=",", header=",".join(names), comments="")


def measure(folder: str, *command: object) -> tuple[float, float]:
    """Seconds on the clock and on the processor."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    seconds = median_seconds(partial(subprocess.run, [*map(str, command)], cwd=folder, check=True,
                                     capture_output=True), REPEATS)
    return seconds, (sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before) / REPEATS


def compare(kind: str, folder: str, options: argparse.Namespace) -> None:
    table = generate(kind, TRAINING_ROWS + options.rows, options.columns, seed=1)
    names = [f"x{i}" for i in range(options.columns)]
    write(Path(folder) / "old.csv", np.column_stack([table.x, table.y])[:TRAINING_ROWS],
          [*names, "y"])
    write(Path(folder) / "new.csv", table.x[TRAINING_ROWS:], names)
    subprocess.run([str(CLI), "compare", "--data", "old.csv", "--target", "y", "--train", "lgbm",
                    "--folds", "2", "--save", "p.tutti"], cwd=folder, check=True,
                   capture_output=True)
    for extra in [], ["--inputs"]:
        own = measure(folder, CLI, "apply", "--project", "p.tutti", "--data", "new.csv",
                      "--predictions", "out.csv", "--layout", "probabilities", "--warnings",
                      "--threads", options.threads, *extra)
        plain = measure(folder, COPY, "new.csv", "out.csv", options.threads, *extra)
        print_row([kind, "yes" if extra else "no", f"{plain[0]:.2f}", f"{own[0]:.2f}",
                   f"{own[0] / plain[0]:.2f}", f"{own[1] / plain[1]:.2f}"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--columns", type=int, default=10)
    parser.add_argument("--threads", type=int, default=THREADS)
    parser.add_argument("--folder", help="Keeps the files there")
    options = parser.parse_args()
    print_header(["Target", "With inputs", "Read and write, s", "Apply, s", "Ratio", "In CPU time"])
    with tempfile.TemporaryDirectory() as folder:
        for kind in "binary", "regression":
            compare(kind, options.folder or folder, options)


if __name__ == "__main__":
    main()
