#!/usr/bin/env python3
"""Times Tutti's tree learners and their peers in turn, on the same data and two threads.

Each repeat draws a new table, or a new split of a file. A row gives the median seconds to fit, with
binning, against the fastest of the peers that score within 0.005 of the best; the same ratio for
predicting the test rows; and the mean test score: R² for numbers, AUC for a rare class, else
accuracy. The peers are handed single precision, in which they are fastest.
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
from typing import NamedTuple

import numpy as np
import pandas
from sklearn import metrics

from fit_peers import PEERS, Peer
from harness import ROOT, THREADS, Table, generate, print_header, print_row, timed

N_TEST = 100_000
TOLERANCE = 0.005

# Seconds to fit, seconds to predict, and the predictions.
Outcome = tuple[float, float, np.ndarray]


class Figures(NamedTuple):
    fit: float
    predict: float
    score: float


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
    """Shuffles the rows, and fills the gaps, which some peers cannot take."""
    frame = pandas.read_csv(path).sample(frac=1, random_state=seed)
    levels = {}
    for name in frame.columns:
        is_number = pandas.api.types.is_numeric_dtype(frame[name])
        levels[name] = 0 if is_number else frame[name].nunique(dropna=False)
        frame[name] = (frame[name].fillna(frame[name].mean()) if is_number
                       else pandas.factorize(frame[name], use_na_sentinel=False)[0])
    y, n_classes = frame.pop(target).to_numpy(), levels.pop(target)
    return Table(frame.to_numpy(float), y, n_classes, list(levels.values()))


def load(case: Case, args: argparse.Namespace, seed: int) -> tuple[Table, int]:
    """A table, and how many of its first rows are for training."""
    if case.kind == "file":
        table = read_table(args.file, args.target, seed)
        return table, len(table.y) * 4 // 5
    n_test = N_TEST if case.n_columns < 100 else case.n_rows
    return generate(case.kind, case.n_rows + n_test, case.n_columns, seed), case.n_rows


def score(case: Case, truth: np.ndarray, predictions: np.ndarray) -> float:
    if predictions.ndim == 1:
        return metrics.r2_score(truth, predictions)
    if case.kind == "rare":
        return metrics.roc_auc_score(truth, predictions[:, 1])
    return metrics.accuracy_score(truth, predictions.argmax(axis=1))


def run_tutti(case: Case, table: Table, n_train: int, build: Path) -> Outcome:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        np.ascontiguousarray(table.x.T, float).tofile(folder / "x")
        table.y.astype(float).tofile(folder / "y")
        np.array(table.levels, float).tofile(folder / "levels")
        command = (build / "tests/bench/fit-driver", folder, n_train, table.n_classes, THREADS,
                   case.learner)
        fit, predict = map(float, subprocess.check_output(list(map(str, command))).split())
        values = np.fromfile(folder / "predictions")
    return fit, predict, values.reshape(-1, table.n_classes) if table.n_classes else values


def run_peer(peer: Peer, train: Table, test: np.ndarray) -> Outcome:
    fit, predictor = timed(lambda: peer(train))
    return (fit, *timed(lambda: predictor(test)))


def run_once(case: Case, args: argparse.Namespace, seed: int) -> dict[str, Figures]:
    table, n_train = load(case, args, seed)
    singles = np.ascontiguousarray(table.x, np.float32)
    train = replace(table, x=singles[:n_train], y=table.y[:n_train])
    outcomes = {"Tutti": run_tutti(case, replace(table, x=singles), n_train, args.build)}
    if args.earlier:
        outcomes["earlier"] = run_tutti(case, replace(table, x=singles), n_train, args.earlier)
    for name, peer in PEERS[case.learner].items():
        if name not in args.without:
            outcomes[name] = run_peer(peer, train, singles[n_train:])
    return {who: Figures(fit, predict, score(case, table.y[n_train:], predictions))
            for who, (fit, predict, predictions) in outcomes.items()}


def summarize(runs: list[Figures]) -> Figures:
    fits, predicts, scores = zip(*runs)
    return Figures(statistics.median(fits), statistics.median(predicts), statistics.mean(scores))


def measure(name: str, case: Case, args: argparse.Namespace) -> None:
    rounds = [run_once(case, args, args.seed + repeat) for repeat in range(args.repeats)]
    peers = {who: summarize([each[who] for each in rounds]) for who in rounds[0]}
    own, earlier = peers.pop("Tutti"), peers.pop("earlier", None)
    since = [f"{earlier.fit / own.fit:.2f}", f"{earlier.predict / own.predict:.1f}",
             f"{own.score - earlier.score:+.4f}"] if earlier else []
    best = max(peers, key=lambda who: peers[who].score)
    rivals = [who for who in peers if peers[who].score >= peers[best].score - TOLERANCE]
    fastest = min(rivals, key=lambda who: peers[who].fit)
    leads = [each["Tutti"].score - each[best].score for each in rounds]
    spread = f" ± {statistics.stdev(leads) / len(leads) ** 0.5:.4f}" if len(leads) > 1 else ""
    print_row([f"`{name}`", f"{own.fit:.2f}", f"{fastest} {peers[fastest].fit:.2f}",
               f"{peers[fastest].fit / own.fit:.1f}",
               f"{min(peers[who].predict for who in rivals) / own.predict:.1f}",
               f"{own.score:.4f}", f"{statistics.mean(leads):+.4f}{spread}", *since])


def main() -> None:
    cases = list_cases()
    parser = argparse.ArgumentParser(description=__doc__, epilog="Cases: " + ", ".join(cases))
    parser.add_argument("cases", nargs="*", default=["*"], help="names, or patterns such as xgb-*")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    parser.add_argument("--earlier", type=Path, metavar="BUILD",
                        help="another build of Tutti to compare with")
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
    since = ["Times faster than earlier", "Predicting, likewise", "Score over earlier"]
    print_header(["Case", "Tutti, s", "Fastest peer, s", "Times faster",
                  "Predicting, times faster", "Score", "Over the best peer’s",
                  *(since if args.earlier else [])])
    for name in chosen:
        measure(name, cases[name], args)


if __name__ == "__main__":
    main()
