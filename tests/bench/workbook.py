"""Times loading 100,000 × 20 cells of xlsx, against python-calamine.

    python tests/bench/workbook.py [--rows N] [--repeats N] [--cli PATH]

Needs NumPy, XlsxWriter and python-calamine. Tutti's time is that of the whole `tutti-cli inspect`
process, which also types and summarises the columns; calamine's is its call alone.
"""

import argparse
import datetime
import resource
import subprocess
import tempfile
from pathlib import Path
from typing import Callable

import numpy as np
import python_calamine
import xlsxwriter

from harness import ROOT, median_seconds, print_header, print_row


def write(path: Path, kind: str, n_rows: int) -> None:
    """`kind` is doubles, with every digit, or mixed: ids, dates, labels and rounded amounts."""
    rng = np.random.default_rng(1)
    values = rng.standard_normal((n_rows, 20))
    columns = [values[:, k].tolist() for k in range(20)]
    if kind == "mixed":
        columns = [(100 * values[:, k]).round(k % 4).tolist() for k in range(20)]
        columns[0] = [f"C{row:07}" for row in range(n_rows)]
        start = datetime.date(2020, 1, 1)
        columns[1] = [start + datetime.timedelta(int(d)) for d in rng.integers(0, 1500, n_rows)]
        for k in range(2, 6):
            columns[k] = [f"level {code}" for code in rng.integers(0, 5 * k, n_rows)]
    with xlsxwriter.Workbook(path, {"default_date_format": "yyyy-mm-dd"}) as book:
        sheet = book.add_worksheet()
        for k, column in enumerate(columns):
            sheet.write_column(0, k, [f"x{k}"] + column)


def measure(work: Callable[[], object], repeats: int) -> tuple[float, float]:
    """The median time, and the mean time of all processors together."""
    def used() -> float:
        both = [resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)]
        return sum(usage.ru_utime + usage.ru_stime for usage in both)

    before = used()
    return median_seconds(work, repeats), (used() - before) / repeats


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=100_000)
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--cli", type=Path, default=ROOT / "build/src/cli/tutti-cli")
    parser.add_argument("--keep", type=Path, help="a folder to keep the workbooks in, and reuse")
    options = parser.parse_args()

    print_header(["Cells", "Tutti (s)", "calamine (s)", "Ratio", "Tutti CPU", "calamine CPU"])
    with tempfile.TemporaryDirectory() as scratch:
        for kind in ("mixed", "doubles"):
            path = Path(options.keep or scratch) / f"{kind}-{options.rows}.xlsx"
            if not path.exists():
                write(path, kind, options.rows)
            command = [options.cli, "inspect", path]
            own = measure(lambda: subprocess.run(command, check=True, capture_output=True),
                          options.repeats)
            peer = measure(lambda: python_calamine.CalamineWorkbook.from_path(str(path))
                           .get_sheet_by_index(0).to_python(), options.repeats)
            figures = (own[0], peer[0], peer[0] / own[0], own[1], peer[1])
            print_row([kind] + [f"{figure:.2f}" for figure in figures])


if __name__ == "__main__":
    main()
