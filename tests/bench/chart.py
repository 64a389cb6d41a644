"""A million points to a PNG, against matplotlib, and the cost of a frame with ten members.

    ninja -C build tests/bench/chart-driver && python tests/bench/chart.py
"""

import subprocess
import tempfile
from pathlib import Path

import matplotlib.figure
import numpy as np
import polars

from harness import ROOT, median_seconds, print_header, print_row

N_ROWS = 1_000_000
N_MEMBERS = 10


def plot(actual: np.ndarray, predicted: np.ndarray, path: Path) -> None:
    """matplotlib's quickest scatter: markers of one style, each a single pixel."""
    figure = matplotlib.figure.Figure(figsize=(8, 16 / 3), dpi=150)
    axes = figure.subplots()
    axes.plot(actual, predicted, ",", label="model")
    axes.axline((0, 0), slope=1, label="Perfect prediction")
    axes.axhline(actual.mean(), linestyle="--", label="Always guessing the mean")
    axes.set(title="Predicted against actual", xlabel="Actual", ylabel="Predicted")
    axes.legend(loc="upper left")
    figure.savefig(path)


def main() -> None:
    rng = np.random.default_rng(7)
    actual = rng.normal(50, 12, N_ROWS)
    members = {f"pred_m{i}": actual + rng.normal(0, 4 + i / 2, N_ROWS) for i in range(N_MEMBERS)}

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        polars.DataFrame({"target": actual, **members}).write_csv(folder / "outputs.csv",
                                                                  float_precision=4)
        peer = median_seconds(lambda: plot(actual, members["pred_m0"], folder / "peer.png"), 7)
        output = subprocess.check_output(
            [ROOT / "build/tests/bench/chart-driver", folder / "outputs.csv", folder / "own.png"],
            text=True)
    export, *frames = (line.split("\t") for line in output.splitlines())

    print_header(["1M points to a 1200×800 PNG", "matplotlib, ms", "Tutti, ms", "Ratio"])
    print_row(["median", f"{peer * 1e3:.0f}", export[1], f"{peer * 1e3 / float(export[1]):.1f}×"])
    print()
    print_header(["1M rows at 1000×600, ms", "Build", "Redraw", "Longest", "Hover", "Longest"])
    for cells in frames:
        print_row(cells)


if __name__ == "__main__":
    main()
