#!/usr/bin/env python3
"""Compares `--search` with one default CatBoost fit, from file to predictions.

A third of each table is held out. The loss is the RMSE or the log loss. Needs pandas and CatBoost,
whose results are cached.
"""

import argparse
import json
import math
import resource
import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import catboost
import numpy as np
import pandas as pd

from harness import ROOT, print_header, print_row


@dataclass
class Task:
    train: pd.DataFrame
    test: pd.DataFrame
    target: str
    classes: list[str]  # Empty for numbers.

    def loss(self, predictions: np.ndarray) -> float:
        truth = self.test[self.target]
        if not self.classes:
            return math.sqrt(np.mean((truth.astype(float) - predictions) ** 2))
        own = predictions[np.arange(len(truth)), [self.classes.index(name) for name in truth]]
        return float(-np.mean(np.log(np.maximum(own, 1e-15))))


def split(path: Path, target: str, has_classes: bool) -> Task:
    table = pd.read_csv(path, sep=None, engine="python", dtype=str, keep_default_na=False,
                        skipinitialspace=True, encoding_errors="replace")
    table = table[~table[target].isin(["", "NA"])]
    table = table[[name for name in table if not name.startswith("Unnamed")
                   and name.lower() not in ("id", "order", "pid", "customerid")]]
    held = np.random.default_rng(1).permutation(len(table)) < len(table) // 3
    return Task(table[~held], table[held], target,
                sorted(set(table[target])) if has_classes else [])


def run_catboost(task: Task, folder: Path) -> tuple[float, float]:
    start = time.process_time()
    train, test = (pd.read_csv(folder / name).drop(columns=task.target)
                   for name in ("train.csv", "test.csv"))
    words = [name for name in train if not (pd.api.types.is_numeric_dtype(train[name])
                                            and pd.api.types.is_numeric_dtype(test[name]))]
    for table in train, test:
        table[words] = table[words].astype(str).fillna("nan")
    kind = catboost.CatBoostClassifier if task.classes else catboost.CatBoostRegressor
    truth = task.train[task.target]
    model = kind(thread_count=1, verbose=0, allow_writing_files=False, cat_features=words)
    model.fit(train, truth if task.classes else truth.astype(float))
    predictions = model.predict_proba(test) if task.classes else model.predict(test)
    return task.loss(predictions), time.process_time() - start


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run_tutti(task: Task, folder: Path, cli: Path, effort: str) -> tuple[float, float, float]:
    """The held-out loss, the seconds, and the loss that Tutti reported."""
    metric = "log_loss" if task.classes else "rmse"
    start = children_seconds()
    result = json.loads(subprocess.run(
        [cli, "compare", "--data", "train.csv", "--target", task.target, "--search", effort,
         "--task", "classification" if task.classes else "regression", "--metric", metric,
         "--threads", "1", "--json", "--save", "found.tutti"],
        cwd=folder, capture_output=True, check=True).stdout)
    subprocess.run([cli, "apply", "--project", "found.tutti", "--data", "test.csv", "--threads",
                    "1", "--predictions", "out.csv"], cwd=folder, capture_output=True, check=True)
    seconds = children_seconds() - start
    name = result["recommended"]
    answers = pd.read_csv(folder / "out.csv")
    columns = [f"{name}:{each}" for each in task.classes] or name
    reported = next(model for model in result["models"] if model["name"] == name)
    return task.loss(answers[columns].to_numpy()), seconds, reported["metrics"][metric]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="+", metavar="FILE:TARGET:numbers|classes")
    parser.add_argument("--search", default="quick", choices=["quick", "thorough"])
    parser.add_argument("--cli", type=Path, default=ROOT / "build/src/cli/tutti-cli")
    parser.add_argument("--cache", type=Path, default=ROOT / "build/catboost.json")
    options = parser.parse_args()
    cache = json.loads(options.cache.read_text()) if options.cache.exists() else {}
    rows = []

    print_header(["Table", "Loss ÷ CatBoost’s", "Reported ÷ held out", "CPU s", "CatBoost, CPU s"])
    for table in options.tables:
        path, target, kind = table.rsplit(":", 2)
        task, name = split(Path(path), target, kind == "classes"), Path(path).stem
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch)
            task.train.to_csv(folder / "train.csv", index=False)
            task.test.to_csv(folder / "test.csv", index=False)
            if name not in cache:
                cache[name] = run_catboost(task, folder)
                options.cache.write_text(json.dumps(cache))
            loss, seconds, reported = run_tutti(task, folder, options.cli.resolve(), options.search)
        rows.append((loss / cache[name][0], reported / loss, seconds, cache[name][1]))
        print_row([name, *(f"{value:.3f}" for value in rows[-1])])
    losses, honesty, own_seconds, peer_seconds = zip(*rows)
    print_row(["All", *(f"{value:.3f}" for value in (
        statistics.geometric_mean(losses), statistics.geometric_mean(honesty), sum(own_seconds),
        sum(peer_seconds)))])


if __name__ == "__main__":
    main()
