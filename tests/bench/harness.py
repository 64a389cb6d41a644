"""What the benchmarks share: generated tables, timing and printing.

They run under a Python that has NumPy and the peers. Neither the build nor the tests need them.
"""

import statistics
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Iterable, Sequence, TypeVar

import numpy as np

ROOT = Path(__file__).resolve().parents[2]
THREADS = 2

T = TypeVar("T")


@dataclass
class Table:
    x: np.ndarray  # Doubles, NaN where missing. A category is its code.
    y: np.ndarray
    n_classes: int  # 0 for regression.
    levels: list[int]  # Each column's number of categories, or 0.


def _signal(x: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Slopes, bends and interactions of some of the columns, with variance 1."""
    total = np.zeros(len(x))
    for term in range(12):
        a, b = x[:, rng.choice(x.shape[1], 2, replace=False)].T
        shape = (a, np.sin(2 * a), (a + 0.5) * (b - 0.5), np.abs(a) * (b > 0))[term % 4]
        total += shape * rng.normal() / (1 + term / 4)
    return (total - total.mean()) / total.std()


def generate(kind: str, n_rows: int, n_columns: int, seed: int, n_classes: int = 10) -> Table:
    """`kind` is regression, heavy-tailed, binary, rare (1 row in 200), classes or categories."""
    rng = np.random.default_rng(seed)
    x = rng.standard_normal((n_columns, n_rows)).T
    levels = [0] * n_columns
    effects = x
    if kind == "categories":
        effects = x.copy()
        for column in range(n_columns * 3 // 4):
            levels[column] = (3, 8, 20, 60, 200)[column % 5]
            x[:, column] = (rng.random(n_rows) ** 2 * levels[column]).astype(int)
            effects[:, column] = rng.standard_normal(levels[column])[x[:, column].astype(int)]

    if kind == "classes":
        logits = [2 * _signal(x, rng) + rng.gumbel(size=n_rows) / 2 for _ in range(n_classes)]
        return Table(x, np.argmax(logits, axis=0), n_classes, levels)
    signal, noise = _signal(effects, rng), rng.standard_normal(n_rows) / 2
    y = signal + noise
    if kind == "regression":
        return Table(x, y, 0, levels)
    if kind == "heavy-tailed":
        # Uncapped, one row would hold nearly all the variance and no score would mean anything.
        return Table(x, np.exp(np.minimum(signal, 4) + noise), 0, levels)
    threshold = np.quantile(y, 0.995 if kind == "rare" else 0.5)
    return Table(x, (y > threshold).astype(int), 2, levels)


def timed(work: Callable[[], T]) -> tuple[float, T]:
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def median_seconds(work: Callable[[], object], repeats: int) -> float:
    return statistics.median(timed(work)[0] for _ in range(repeats))


def print_row(cells: Iterable[object]) -> None:
    """Prints a row of a Markdown table."""
    print("| " + " | ".join(str(cell) for cell in cells) + " |", flush=True)


def print_header(titles: Sequence[str]) -> None:
    print_row(titles)
    print_row("---" for _ in titles)
