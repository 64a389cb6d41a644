#!/usr/bin/env python3
"""Compares each learner's R² or accuracy with its reference library's, on the same splits.

The samples folder holds datasets/*.csv and an INDEX.tsv that gives each file's target and task.
Prints a Markdown table, and fails if a learner falls short. Needs pandas, scikit-learn, XGBoost
and LightGBM. The references are slow, so their scores are cached.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn import ensemble, linear_model, metrics, naive_bayes, svm, tree
from sklearn.compose import ColumnTransformer, TransformedTargetRegressor
from sklearn.impute import SimpleImputer
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.pipeline import make_pipeline

LEARNERS = ["linear", "bayes", "svm", "tree", "bagging", "forest", "adaboost", "gradient-boost",
            "xgb", "lgbm"]
SEEDS = range(10)
TOLERANCE = 0.01
# Tutti is given these too, and has to leave them out by itself.
ID_COLUMNS = ["id", "customerID", "Unnamed: 0", "Order", "PID"]


@dataclass
class Sample:
    name: str
    frame: pd.DataFrame
    target: str
    classes: bool

    def split(self, seed: int) -> list[pd.DataFrame]:
        strata = self.frame[self.target] if self.classes else None
        return train_test_split(self.frame, test_size=0.2, random_state=seed, stratify=strata)

    def learners(self) -> list[str]:
        return [learner for learner in LEARNERS if self.classes or learner != "bayes"]


def read_samples(folder: Path) -> list[Sample]:
    samples = []
    for entry in pd.read_csv(folder / "INDEX.tsv", sep="\t").itertuples():
        if not entry.file.startswith("datasets/"):
            continue
        headerless = entry.target.startswith("col ")
        frame = pd.read_csv(folder / entry.file, sep=None, engine="python", skipinitialspace=True,
                            header=None if headerless else 0, keep_default_na=False,
                            na_values=["", "NA", "?"])
        if headerless:
            frame.columns = [f"col {number + 1}" for number in frame.columns]
        samples.append(Sample(Path(entry.file).stem, frame, entry.target,
                              entry.task != "regression"))
    return samples


def features(sample: Sample) -> pd.DataFrame:
    frame = sample.frame.drop(columns=[sample.target, *ID_COLUMNS], errors="ignore")
    if "date" in frame:
        dates = pd.to_datetime(frame.pop("date"))
        frame = frame.assign(days=(dates - dates.min()).dt.days, month=dates.dt.month,
                             weekday=dates.dt.weekday)
    return frame.astype({name: "category" for name in frame.select_dtypes(exclude="number")})


def encoder(frame: pd.DataFrame, learner: str) -> ColumnTransformer:
    numbers = "passthrough"
    if learner in ("linear", "svm", "adaboost", "gradient-boost"):
        numbers = make_pipeline(SimpleImputer(), StandardScaler())
    one_hot = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
    return ColumnTransformer([("numbers", numbers, frame.select_dtypes("number").columns),
                              ("levels", one_hot, frame.select_dtypes("category").columns)])


def estimator(learner: str, classes: bool, seed: int) -> object:
    if learner == "xgb":
        import xgboost
        kind = xgboost.XGBClassifier if classes else xgboost.XGBRegressor
        return kind(max_bin=255, n_jobs=1, random_state=seed)
    if learner == "lgbm":
        import lightgbm
        kind = lightgbm.LGBMClassifier if classes else lightgbm.LGBMRegressor
        return kind(n_jobs=1, random_state=seed, verbose=-1)
    if learner == "linear":
        return linear_model.LogisticRegression(max_iter=1000) if classes else linear_model.Ridge()
    if learner == "svm":
        return svm.SVC() if classes else TransformedTargetRegressor(svm.SVR(),
                                                                    transformer=StandardScaler())
    kinds = {
        "tree": (tree.DecisionTreeRegressor, tree.DecisionTreeClassifier),
        "bagging": (ensemble.BaggingRegressor, ensemble.BaggingClassifier),
        "forest": (ensemble.RandomForestRegressor, ensemble.RandomForestClassifier),
        "adaboost": (ensemble.AdaBoostRegressor, ensemble.AdaBoostClassifier),
        "gradient-boost": (ensemble.GradientBoostingRegressor,
                           ensemble.GradientBoostingClassifier),
    }
    return kinds[learner][classes](random_state=seed)


def predict_bayes(x: pd.DataFrame, y: pd.Series, train: pd.Index, test: pd.Index) -> np.ndarray:
    """GaussianNB on the numbers times CategoricalNB on the categories and two-valued columns."""
    counted = [name for name in x if x[name].dtype == "category" or x[name].nunique() == 2]
    numbers = x.drop(columns=counted)
    numbers = numbers.fillna(numbers.loc[train].mean())
    gaussian = naive_bayes.GaussianNB().fit(numbers.loc[train], y[train])
    scores = gaussian.predict_joint_log_proba(numbers.loc[test])
    if counted:
        codes = x[counted].apply(lambda column: pd.factorize(column, use_na_sentinel=False)[0])
        counts = naive_bayes.CategoricalNB(fit_prior=False, min_categories=codes.max() + 1)
        scores += counts.fit(codes.loc[train], y[train]).predict_joint_log_proba(codes.loc[test])
    return scores.argmax(axis=1)


def score_reference(sample: Sample, learner: str, seed: int) -> float:
    train, test = (part.index for part in sample.split(seed))
    x, y = features(sample), sample.frame[sample.target]
    if sample.classes:
        y = y.astype("category").cat.codes
    if learner == "bayes":
        predicted = predict_bayes(x, y, train, test)
    else:
        model = estimator(learner, sample.classes, seed)
        if learner != "lgbm":
            model = make_pipeline(encoder(x, learner), model)
        predicted = model.fit(x.loc[train], y[train]).predict(x.loc[test])
    return (metrics.accuracy_score if sample.classes else metrics.r2_score)(y[test], predicted)


def cached_reference(cache: Path, sample: Sample, learner: str, seed: int) -> float:
    path = cache / f"{sample.name}.{learner}.{seed}"
    if not path.exists():
        cache.mkdir(parents=True, exist_ok=True)
        path.write_text(str(score_reference(sample, learner, seed)))
    return float(path.read_text())


def score_tutti(cli: Path, sample: Sample, learners: list[str], seed: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        paths = [f"{folder}/train.csv", f"{folder}/test.csv"]
        for part, path in zip(sample.split(seed), paths):
            part.to_csv(path, index=False)
        done = subprocess.run(
            [cli, "compare", "--data", paths[0], "--test", paths[1], "--target", sample.target,
             "--task", "classification" if sample.classes else "regression",
             "--train", ",".join(learners), "--seed", str(seed), "--json"],
            capture_output=True, text=True)
    if done.returncode != 0:
        sys.exit(f"{sample.name}: {done.stderr}")
    metric = "accuracy" if sample.classes else "r2"
    return {model["name"]: model["metrics"][metric] for model in json.loads(done.stdout)["models"]}


def judge(ours: list[float], theirs: list[float]) -> tuple[str, bool]:
    """A cell of the table, and whether it is within the tolerance or two standard errors."""
    gaps = np.subtract(ours, theirs)
    passed = gaps.mean() >= -max(TOLERANCE, 2 * gaps.std(ddof=1) / np.sqrt(len(gaps)))
    cell = f"{np.mean(ours):.3f} ({gaps.mean():+.3f})".replace("-", "−")
    return cell if passed else f"**{cell}**", passed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("samples", type=Path)
    parser.add_argument("--cli", type=Path, default=Path("build/src/cli/tutti-cli"))
    parser.add_argument("--cache", type=Path, default=Path.home() / ".cache/tutti-accuracy")
    parser.add_argument("--tables", nargs="+", help="default: all")
    parser.add_argument("--learners", nargs="+", choices=LEARNERS, default=LEARNERS)
    options = parser.parse_args()

    all_passed = True
    print("| Table |", " | ".join(options.learners), "|")
    print("|---" * (len(options.learners) + 1) + "|")
    for sample in read_samples(options.samples):
        if options.tables and sample.name not in options.tables:
            continue
        learners = [learner for learner in options.learners if learner in sample.learners()]
        runs = [score_tutti(options.cli, sample, learners, seed) for seed in SEEDS if learners]
        cells = dict.fromkeys(options.learners, "–")
        for learner in learners:
            theirs = [cached_reference(options.cache, sample, learner, seed) for seed in SEEDS]
            cells[learner], passed = judge([run[learner] for run in runs], theirs)
            all_passed &= passed
        print(f"| {sample.name} |", " | ".join(cells.values()), "|", flush=True)
    return 0 if all_passed else 1


if __name__ == "__main__":
    sys.exit(main())
