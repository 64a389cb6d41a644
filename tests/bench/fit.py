#!/usr/bin/env python3
"""Times Tutti's tree learners and their peers in turn, on the same data and two threads.

Prints the median seconds to fit, with binning, and to predict the test rows; how many times
Tutti's each peer's are; and the test score: R² for numbers, AUC for a rare class, else accuracy.
Build the driver first: ninja -C build tests/bench/fit-driver
"""

import argparse
import fnmatch
import statistics
import subprocess
import tempfile
import warnings
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Callable

import numpy as np
import pandas
from sklearn import metrics

from fit_peers import PEERS, Peer
from harness import ROOT, THREADS, Table, generate, print_header, print_row, timed

N_TEST = 100_000

# Seconds to fit, seconds to predict, and the predictions.
Outcome = tuple[float, float, np.ndarray]


@dataclass
class Case:
    learner: str
    kind: str  # One that generate() knows, or "file".
    n_rows: int = 0
    n_columns: int = 28


def list_cases() -> dict[str, Case]:
    cases = {}
    for learner in ("lgbm", "xgb"):
        cases[f"{learner}-1m"] = Case(learner, "binary", 1_000_000)
        cases[f"{learner}-1m-regression"] = Case(learner, "regression", 1_000_000)
        cases[f"{learner}-20k"] = Case(learner, "binary", 20_000)
        cases[f"{learner}-20k-regression"] = Case(learner, "regression", 20_000)
    for learner in ("lgbm", "xgb", "forest"):
        for kind in ("heavy-tailed", "rare", "categories"):
            cases[f"{learner}-{kind}"] = Case(learner, kind, 100_000)
        cases[f"{learner}-classes"] = Case(learner, "classes", 50_000)
        cases[f"{learner}-wide"] = Case(learner, "binary", 10_000, 1000)
    for learner, n_rows in (("forest", 100_000), ("tree", 100_000), ("adaboost", 100_000),
                            ("gradient-boost", 20_000)):
        cases[f"{learner}-{n_rows // 1000}k"] = Case(learner, "binary", n_rows)
        cases[f"{learner}-20k-regression"] = Case(learner, "regression", 20_000)
    return cases | {f"{learner}-file": Case(learner, "file") for learner in PEERS}


def read_table(path: Path, target: str, seed: int) -> Table:
    """Shuffles the rows, and leaves out those with gaps, which some peers cannot take."""
    frame = pandas.read_csv(path).dropna().sample(frac=1, random_state=seed)
    levels = {}
    for name in frame.columns:
        is_number = pandas.api.types.is_numeric_dtype(frame[name])
        levels[name] = 0 if is_number else frame[name].nunique()
        frame[name] = frame[name] if is_number else pandas.factorize(frame[name])[0]
    y, n_classes = frame.pop(target).to_numpy(), levels.pop(target)
    return Table(frame.to_numpy(float), y, n_classes, list(levels.values()))


def load(case: Case, args: argparse.Namespace) -> tuple[Table, int]:
    """A table, and how many of its first rows are for training."""
    if case.kind == "file":
        table = read_table(args.file, args.target, args.seed)
        return table, len(table.y) * 4 // 5
    n_test = N_TEST if case.n_columns < 100 else case.n_rows
    return generate(case.kind, case.n_rows + n_test, case.n_columns, args.seed), case.n_rows


def score(case: Case, truth: np.ndarray, predictions: np.ndarray) -> float:
    if predictions.ndim == 1:
        return metrics.r2_score(truth, predictions)
    if case.kind == "rare":
        return metrics.roc_auc_score(truth, predictions[:, 1])
    return metrics.accuracy_score(truth, predictions.argmax(axis=1))


def tutti_runner(case: Case, table: Table, n_train: int, folder: Path,
                 driver: Path) -> Callable[[], Outcome]:
    table.x.T.tofile(folder / "x")
    table.y.astype(float).tofile(folder / "y")
    np.array(table.levels, float).tofile(folder / "levels")
    command = [str(word) for word in
               (driver, folder, n_train, table.n_classes, THREADS, case.learner)]

    def run() -> Outcome:
        fit, predict = map(float, subprocess.check_output(command).split())
        values = np.fromfile(folder / "predictions")
        return fit, predict, values.reshape(-1, table.n_classes) if table.n_classes else values

    return run


def peer_runner(peer: Peer, train: Table, test: np.ndarray) -> Callable[[], Outcome]:
    def run() -> Outcome:
        fit, predictor = timed(lambda: peer(train))
        return (fit, *timed(lambda: predictor(test)))

    return run


def measure(name: str, case: Case, args: argparse.Namespace) -> None:
    table, n_train = load(case, args)
    train = replace(table, x=np.ascontiguousarray(table.x[:n_train]), y=table.y[:n_train])
    test = np.ascontiguousarray(table.x[n_train:])
    with tempfile.TemporaryDirectory() as folder:
        driver = args.build / "tests/bench/fit-driver"
        runners = {"Tutti": tutti_runner(case, table, n_train, Path(folder), driver)}
        for peer_name, peer in PEERS[case.learner].items():
            if peer_name not in args.without:
                runners[peer_name] = peer_runner(peer, train, test)
        rounds = [{who: run() for who, run in runners.items()} for _ in range(args.repeats)]

    def median(who: str, part: int) -> float:
        return statistics.median(outcomes[who][part] for outcomes in rounds)

    for who in runners:
        print_row([name, who,
                   f"{median(who, 0):.3f}", f"{median(who, 0) / median('Tutti', 0):.1f}×",
                   f"{median(who, 1):.4f}", f"{median(who, 1) / median('Tutti', 1):.1f}×",
                   f"{score(case, table.y[n_train:], rounds[0][who][2]):.4f}"])


def main() -> None:
    cases = list_cases()
    parser = argparse.ArgumentParser(description=__doc__, epilog="Cases: " + ", ".join(cases))
    parser.add_argument("cases", nargs="*", default=["*"], help="names, or patterns such as xgb-*")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    parser.add_argument("--without", action="append", default=[], metavar="PEER")
    parser.add_argument("--file", type=Path, help="a CSV file for the cases named LEARNER-file")
    parser.add_argument("--target", help="its column to predict")
    args = parser.parse_args()

    chosen = [name for name, case in cases.items()
              if any(fnmatch.fnmatch(name, pattern) for pattern in args.cases)
              and (case.kind != "file" or (args.file and args.target))]
    if not chosen:
        parser.error("no case matches; those named LEARNER-file need --file and --target")
    warnings.simplefilter("ignore", UserWarning)
    print_header(["Case", "Library", "Fit, s", "Ratio", "Predict, s", "Ratio", "Score"])
    for name in chosen:
        measure(name, cases[name], args)


if __name__ == "__main__":
    main()
