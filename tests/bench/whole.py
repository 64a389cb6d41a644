#!/usr/bin/env python3
"""Times whole jobs, from file to result, through tutti-cli and through the Python stack.

load      reading CSV files of several kinds, against polars
memory    peak memory of reading 1M × 28 and fitting lgbm, against pandas and LightGBM
pipeline  five learners over five folds, from --file to a chart
features  each feature of Tutti alone, on a small and a large input
"""

import argparse
import json
import statistics
import string
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Sequence

import numpy as np
import polars

from harness import ROOT, THREADS, generate, median_seconds, print_header, print_row, timed

PEER_MEMORY = f"""
import sys, pandas, lightgbm
train, test = map(pandas.read_csv, sys.argv[1:])
y = train.pop("y")
lightgbm.LGBMClassifier(n_jobs={THREADS}, verbose=-1).fit(train, y).predict(test[train.columns])
"""

PEER_PIPELINE = f"""
import sys, pandas, lightgbm, xgboost, matplotlib.figure
from sklearn import ensemble, linear_model, metrics, model_selection, pipeline, preprocessing
x = pandas.get_dummies(pandas.read_csv(sys.argv[1]), dtype=float)
y = x.pop(sys.argv[2])
x = x.fillna(x.mean()).to_numpy()
models = [pipeline.make_pipeline(preprocessing.StandardScaler(), linear_model.Ridge()),
          ensemble.RandomForestRegressor(n_jobs={THREADS}), ensemble.AdaBoostRegressor(),
          xgboost.XGBRegressor(n_jobs={THREADS}),
          lightgbm.LGBMRegressor(n_jobs={THREADS}, verbose=-1)]
figure = matplotlib.figure.Figure(figsize=(16, 10))
for model, axes in zip(models, figure.subplots(2, 3).flat):
    folds = model_selection.KFold(5, shuffle=True, random_state=1)
    predictions = model_selection.cross_val_predict(model, x, y, cv=folds)
    axes.plot(y, predictions, ".")
    print(f"{{metrics.r2_score(y, predictions):.3f}}")
figure.savefig(sys.argv[3])
"""


def run(command: Sequence[object]) -> str:
    return subprocess.run([str(word) for word in command], check=True, capture_output=True,
                          text=True).stdout


def compare(args: argparse.Namespace, *words: object) -> list[object]:
    return [args.cli, "compare", "--threads", THREADS, *words]


def numbers(n_rows: int, n_columns: int, seed: int) -> polars.DataFrame:
    table = generate("binary", n_rows, n_columns, seed)
    return polars.DataFrame(table.x.round(4)).with_columns(y=table.y)


def invent_words(n_words: int, rng: np.random.Generator) -> list[str]:
    return ["".join(rng.choice(list(string.ascii_lowercase), rng.integers(3, 14)))
            for _ in range(n_words)]


def load(args: argparse.Namespace, folder: Path) -> None:
    plain = numbers(1_000_000, 28, args.seed)
    rng = np.random.default_rng(args.seed)
    categories = plain[:, :5].with_columns(
        polars.Series(f"c{i}", invent_words(3 + i * i, rng)).sample(
            len(plain), with_replacement=True, seed=args.seed + i) for i in range(10))
    frames = {
        "1M × 29 numbers": plain,
        "1M × 29 with gaps": plain.select(polars.when(polars.all() < 2).then(polars.all())),
        "1M × 6 with text ids": plain[:, :5].with_columns(
            id=polars.Series(rng.permutation(len(plain))).cast(str) + "-abc"),
        "20k × 1,001 numbers": numbers(20_000, 1000, args.seed),
        "1M × 15, mostly categories": categories,
        "The same, words quoted": categories,
    }
    print_header(["File", "MB", "Tutti, s", "polars, s", "Ratio"])
    for name, frame in frames.items():
        path = folder / "load.csv"
        frame.write_csv(path, quote_style="non_numeric" if "quoted" in name else "necessary")
        rounds = [(json.loads(run([args.cli, "inspect", path, "--json"]))["seconds"]["load"],
                   timed(lambda: polars.read_csv(path))[0]) for _ in range(args.repeats)]
        own, peer = map(statistics.median, zip(*rounds))
        print_row([name, path.stat().st_size // 10**6, f"{own:.2f}", f"{peer:.2f}",
                   f"{peer / own:.1f}×"])


def peak_mebibytes(command: Sequence[object]) -> int:
    """A small parent, since a child's peak starts at the size of the process that forked it."""
    return int(run([sys.executable, "-c", """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, capture_output=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)""", *command])) // 1024


def memory(args: argparse.Namespace, folder: Path) -> None:
    frame, train, test = numbers(1_010_000, 28, args.seed), folder / "a.csv", folder / "b.csv"
    frame[:1_000_000].write_csv(train)
    frame[1_000_000:].write_csv(test)
    print_header(["Tutti, MiB", "pandas + LightGBM, MiB"])
    print_row([peak_mebibytes(compare(args, "--data", train, "--test", test, "--train", "lgbm")),
               peak_mebibytes([sys.executable, "-c", PEER_MEMORY, train, test])])


def pipeline(args: argparse.Namespace, folder: Path) -> None:
    chart = folder / "chart.png"
    own = compare(args, "--data", args.file, "--target", args.target, "--json", "--member", "all",
                  "--train", "linear,forest,adaboost,xgb,lgbm", "--chart", f"baseline={chart}")
    peer = [sys.executable, "-c", PEER_PIPELINE, args.file, args.target, chart]
    rounds = [(*timed(lambda: run(own)), *timed(lambda: run(peer))) for _ in range(args.repeats)]
    own_seconds, peer_seconds = (statistics.median(each[i] for each in rounds) for i in (0, 2))
    scores = [f"{model['metrics']['r2']:.3f}" for model in json.loads(rounds[0][1])["models"]
              if model["source"] == "trained"]
    print_header(["Library", "Seconds", "Ratio", "R²: linear, forest, adaboost, xgb, lgbm"])
    print_row(["Tutti", f"{own_seconds:.1f}", "", ", ".join(scores)])
    print_row(["Python stack", f"{peer_seconds:.1f}", f"{peer_seconds / own_seconds:.1f}×",
               ", ".join(rounds[0][3].split())])


def write_outputs(folder: Path, n_rows: int, seed: int) -> list[Path]:
    """Ten models' probabilities, each file in an order of its own."""
    rng = np.random.default_rng(seed)
    logit = rng.standard_normal(n_rows) * 2
    truth = (logit + rng.logistic(size=n_rows) > 0).astype(int)
    paths = [folder / f"model{i}.csv" for i in range(10)]
    for path in paths:
        guess = 1 / (1 + np.exp(-logit - rng.standard_normal(n_rows)))
        frame = polars.DataFrame({"id": np.arange(n_rows), "target": truth, "prob": guess.round(6)})
        frame[rng.permutation(n_rows)].write_csv(path)
    return paths


def feature_commands(args: argparse.Namespace, folder: Path,
                     n_rows: int) -> dict[str, list[object]]:
    files = write_outputs(folder, n_rows, args.seed)
    project, data = folder / "p.tutti", folder / "d.csv"
    numbers(n_rows // 10, 28, args.seed).write_csv(data)
    reopen = compare(args, "--project", project)
    return {
        "Read, join, vote and judge ten files": compare(args, "--outputs", *files),
        "The same, and save": compare(args, "--outputs", *files, "--save", project),
        "Open the project": reopen,
        "Open, and draw a chart": [*reopen, "--chart", f"roc={folder}/c.png"],
        "Open, and write all predictions": [*reopen, "--predictions", folder / "p.csv"],
        "Open, and write the report": [*reopen, "--report", folder / "r.pdf"],
        "Open, and apply the blend to ten files": [
            args.cli, "apply", "--project", project, "--model", "fitted-blend",
            "--predictions", folder / "s.csv", "--outputs", *files],
        "Bias and variance, a tenth of the rows × 28": compare(
            args, "--data", data, "--chart", f"bias-variance={folder}/c.png"),
    }


def features(args: argparse.Namespace, folder: Path) -> None:
    columns = [{name: median_seconds(lambda: run(command), args.repeats)
                for name, command in feature_commands(args, folder, n_rows).items()}
               for n_rows in (10_000, 1_000_000)]
    print_header(["Job", "10k rows, s", "1M rows, s"])
    for name in columns[0]:
        print_row([name, *(f"{column[name]:.2f}" for column in columns)])


def main() -> None:
    jobs = {job.__name__: job for job in (load, memory, pipeline, features)}
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("job", choices=jobs)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--cli", type=Path, default=ROOT / "build/src/cli/tutti-cli")
    parser.add_argument("--file", type=Path, help="for pipeline: a CSV file")
    parser.add_argument("--target", help="for pipeline: its column of numbers to predict")
    args = parser.parse_args()
    if args.job == "pipeline" and not (args.file and args.target):
        parser.error("pipeline needs --file and --target")
    with tempfile.TemporaryDirectory() as folder:
        jobs[args.job](args, Path(folder))


if __name__ == "__main__":
    main()
