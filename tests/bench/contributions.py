"""TreeSHAP against XGBoost's and LightGBM's own, on the very same models, rows and threads.

    ninja -C build programs && python tests/bench/contributions.py [THREADS]

The peers train the models, and Tutti reads their files. Times leave out loading and writing.
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any, Callable

import lightgbm
import numpy as np
import pandas
import xgboost

from harness import ROOT, THREADS, generate, print_header, print_row, timed

N_TRAINING = 20_000
N_EXPLAINED = 2_000
N_THREADS = int(sys.argv[1]) if len(sys.argv) > 1 else THREADS

Explainer = Callable[[pandas.DataFrame], np.ndarray]
FOREST = {"max_depth": 0, "num_parallel_tree": 3, "subsample": 0.632, "eta": 1, "lambda": 0}
CASES: list[tuple[str, str, int, str, dict[str, Any], int]] = [
    ("XGBoost, 100 trees of depth 3", "regression", 8, "xgboost", {"max_depth": 3}, 100),
    ("XGBoost, 100 trees of depth 6", "regression", 8, "xgboost", {}, 100),
    ("XGBoost, 100 trees of depth 6", "binary", 28, "xgboost", {}, 100),
    ("XGBoost, 100 trees of depth 6", "categories", 12, "xgboost", {}, 100),
    ("XGBoost, 10 trees of depth 12", "regression", 28, "xgboost", {"max_depth": 12}, 10),
    ("XGBoost, a forest of 3 full trees", "regression", 8, "xgboost", FOREST, 1),
    ("XGBoost, a forest of 3 full trees", "regression", 28, "xgboost", FOREST, 1),
    ("LightGBM, 100 trees of 31 leaves", "regression", 8, "lightgbm", {}, 100),
    ("LightGBM, 100 trees of 31 leaves", "binary", 28, "lightgbm", {}, 100),
    ("LightGBM, 100 trees of 31 leaves", "categories", 12, "lightgbm", {}, 100),
]


def make_rows(kind: str, n_columns: int) -> tuple[pandas.DataFrame, np.ndarray]:
    """With 3% of the cells missing."""
    table = generate(kind, N_TRAINING + N_EXPLAINED, n_columns, seed=1)
    x = pandas.DataFrame(table.x.round(4)).add_prefix("x")
    x = x.mask(np.random.default_rng(2).random(x.shape) < 0.03)
    for name, n_levels in zip(x, table.levels):
        if n_levels > 0:
            x[name] = x[name].map("c{:.0f}".format, na_action="ignore").astype("category")
    return x, table.y


def train_xgboost(x: pandas.DataFrame, y: np.ndarray, settings: dict[str, Any], n_rounds: int,
                  path: Path) -> Explainer:
    objective = "binary:logistic" if y.dtype.kind == "i" else "reg:squarederror"
    model = xgboost.train({**settings, "objective": objective, "nthread": N_THREADS},
                          xgboost.DMatrix(x, y, enable_categorical=True), n_rounds)
    model.save_model(path)
    return lambda rows: model.predict(xgboost.DMatrix(rows, enable_categorical=True),
                                      pred_contribs=True)


def train_lightgbm(x: pandas.DataFrame, y: np.ndarray, settings: dict[str, Any], n_rounds: int,
                   path: Path) -> Explainer:
    objective = "binary" if y.dtype.kind == "i" else "regression"
    model = lightgbm.train({**settings, "objective": objective, "num_threads": N_THREADS,
                            "verbose": -1}, lightgbm.Dataset(x, y), n_rounds)
    model.save_model(path)
    return lambda rows: np.asarray(model.predict(rows, pred_contrib=True, num_threads=N_THREADS))


def run_cli(folder: Path, arguments: str) -> str:
    return subprocess.check_output(
        [str(ROOT / "build/src/cli/tutti-cli"), *arguments.split(), "--threads", str(N_THREADS)],
        cwd=folder, text=True, stderr=subprocess.DEVNULL)


def main() -> None:
    print_header(["Model", "Table", "Peer, µs a row", "Tutti", "Ratio", "Largest gap / spread"])
    for title, kind, n_columns, peer, settings, n_rounds in CASES:
        x, y = make_rows(kind, n_columns)
        rows = x[N_TRAINING:]
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            model = "model.json" if peer == "xgboost" else "model.txt"
            train = train_xgboost if peer == "xgboost" else train_lightgbm
            explain = train(x[:N_TRAINING], y[:N_TRAINING], settings, n_rounds, folder / model)
            peer_seconds, wanted = timed(lambda: explain(rows))
            time.sleep(0.5)  # The peer's threads spin for a while, and would take Tutti's cores.
            rows.assign(y=y[N_TRAINING:]).to_csv(folder / "rows.csv", index=False)
            run_cli(folder,
                    f"compare --data rows.csv --target y --model-file {model} --save p.tutti")
            seconds = sorted(json.loads(run_cli(
                folder, "explain --project p.tutti --data rows.csv --contributions c.csv --json"
            ))["seconds"]["contributions"] for _ in range(3))[1]
            found = pandas.read_csv(folder / "c.csv").reindex(columns=[*x, "base"], fill_value=0)
        print_row([title, f"{kind}, {n_columns} columns", f"{peer_seconds / N_EXPLAINED * 1e6:.0f}",
                   f"{seconds / N_EXPLAINED * 1e6:.1f}", f"{peer_seconds / seconds:.0f}×",
                   f"{np.abs(found.to_numpy() - wanted).max() / y.std():.0e}"])


if __name__ == "__main__":
    main()
