"""What the reference metrics and optimisers give on the tests' data."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import optimize, stats
from sklearn import metrics
from sklearn.calibration import calibration_curve

from header import Values

ROOT = Path(__file__).resolve().parents[2]

TRUTHS, PREDICTIONS = [3, -0.5, 2, 7, 4.25], [2.5, 0, 2, 8, 1]
TWO_TRUTHS = [0, 0, 0, 0, 0, 0, 1, 1, 1, 1]
TWO_CELLS = np.array([[1, 0], [0.9, 0.1], [0.7, 0.3], [0.7, 0.3], [0.4, 0.6],
                      [0.2, 0.8], [0.7, 0.3], [0.4, 0.6], [0.1, 0.9], [0.05, 0.95]])
THREE_TRUTHS = [0, 0, 0, 0, 0, 1, 1, 1, 2, 2]
THREE_CELLS = np.array([[0.7, 0.2, 0.1], [0.5, 0.3, 0.2], [0.2, 0.5, 0.3], [1, 0, 0],
                        [0.1, 0.2, 0.7], [0.2, 0.5, 0.3], [0.5, 0.3, 0.2], [0.1, 0.8, 0.1],
                        [0.6, 0.4, 0], [0.1, 0.2, 0.7]])
DEGREES = [1, 2, 5, 30, 1000]


def read(path: Path) -> pd.DataFrame:
    return pd.read_csv(path, float_precision="round_trip")


def class_scores(truths: list[int], cells: NDArray[np.float64]) -> list[float]:
    """In the order of TuttiMetric."""
    labels, given = cells.argmax(axis=1), cells[:, 1] if cells.shape[1] == 2 else cells
    return [metrics.accuracy_score(truths, labels),
            metrics.balanced_accuracy_score(truths, labels),
            metrics.f1_score(truths, labels, average="macro"),
            metrics.log_loss(truths, cells),
            metrics.brier_score_loss(truths, given),
            metrics.roc_auc_score(truths, given, multi_class="ovr")]


def scores() -> Values:
    false_rates, true_rates, _ = metrics.roc_curve(TWO_TRUTHS, TWO_CELLS[:, 1],
                                                   drop_intermediate=False)
    observed, predicted = calibration_curve(TWO_TRUTHS, TWO_CELLS[:, 1], n_bins=4)
    truths, labels = [0, 0, 1, 1], [0, 2, 1, 1]
    return {
        "TRUTHS": TRUTHS,
        "PREDICTIONS": PREDICTIONS,
        "MSE": metrics.mean_squared_error(TRUTHS, PREDICTIONS),
        "RMSE": metrics.root_mean_squared_error(TRUTHS, PREDICTIONS),
        "MAE": metrics.mean_absolute_error(TRUTHS, PREDICTIONS),
        "R2": metrics.r2_score(TRUTHS, PREDICTIONS),
        "TWO_TRUTHS": TWO_TRUTHS,
        "TWO_CELLS": TWO_CELLS,
        "TWO_SCORES": class_scores(TWO_TRUTHS, TWO_CELLS),
        "TWO_ROC_X": false_rates,
        "TWO_ROC_Y": true_rates,
        "TWO_CALIBRATION_X": predicted,
        "TWO_CALIBRATION_Y": observed,
        "THREE_TRUTHS": THREE_TRUTHS,
        "THREE_CELLS": THREE_CELLS,
        "THREE_SCORES": class_scores(THREE_TRUTHS, THREE_CELLS),
        "THREE_AUC": class_scores(THREE_TRUTHS, THREE_CELLS)[-1],
        "THREE_CONFUSION": metrics.confusion_matrix(THREE_TRUTHS, THREE_CELLS.argmax(axis=1)),
        "ABSENT_TRUTHS": truths,
        "ABSENT_LABELS": labels,
        "ABSENT_BALANCED_ACCURACY": metrics.recall_score(truths, labels, labels=[0, 1],
                                                         average="macro"),
        "ABSENT_F1_MACRO": metrics.f1_score(truths, labels, average="macro"),
        "ABSENT_BRIER": metrics.brier_score_loss(truths, np.eye(4)[labels], labels=range(4)),
        "STUDENT_DEGREES": DEGREES,
        "STUDENT_QUANTILES": stats.t.ppf(0.975, DEGREES),
    }


def best_weights(loss: Callable[[NDArray[np.float64]], float]) -> NDArray[np.float64]:
    result = optimize.minimize(loss, np.full(4, 0.25), method="SLSQP", jac="3-point",
                               bounds=[(0, 1)] * 4, options={"ftol": 1e-15, "maxiter": 1000},
                               constraints=optimize.LinearConstraint(np.ones(4), 1, 1))
    assert result.success, result.message
    return np.asarray(result.x).round(8)


def least_absolute_weights(errors: NDArray[np.float64]) -> NDArray[np.float64]:
    """A linear programme over the weights, and a bound on each row's error."""
    n_rows, n_members = errors.shape
    is_weight = np.arange(n_members + n_rows) < n_members
    result = optimize.linprog(1.0 - is_weight, A_eq=[1.0 * is_weight], b_eq=[1],
                              A_ub=np.block([[errors, -np.eye(n_rows)],
                                             [-errors, -np.eye(n_rows)]]),
                              b_ub=np.zeros(2 * n_rows))
    assert result.success, result.message
    return np.asarray(result.x[:n_members]).round(8)


def blends() -> Values:
    """The members are those of waves() in combine/test-weights.c."""
    i = np.arange(60)
    errors = np.column_stack([np.sin(1.7 * i + 1) + 0.3 * np.cos(5 * i),
                              1.5 * np.cos(2.3 * i) ** 3 + 0.2,
                              2 * np.sin(1.7 * i + 1), 0.8 * np.sin(0.37 * i * i)])
    truths = (np.sin(i) > 0).astype(float)
    chances = 1 / (1 + np.exp(3 - 6 * errors - 6 * truths[:, None]))
    of_truth = np.where(truths[:, None] == 1, chances, 1 - chances)
    return {
        "BLEND_MSE": best_weights(lambda w: float(np.mean((errors @ w) ** 2))),
        "BLEND_MAE": least_absolute_weights(errors),
        "BLEND_BRIER": best_weights(lambda w: float(np.mean((chances @ w - truths) ** 2))),
        "BLEND_LOG_LOSS": best_weights(lambda w: float(-np.mean(np.log(of_truth @ w)))),
    }


def examples() -> Values:
    tables = {name: read(ROOT / "data" / "examples" / f"{name}.csv")
              for name in ("apartments", "bread")}
    return {f"{name}_R2": metrics.r2_score(table.iloc[:, 1], table["prediction"])
            for name, table in tables.items()}


def released_projects() -> Values:
    """Beside each project lie its truths, and the predictions that a release exported from it."""
    numbers, classes = (read(ROOT / "tests" / "fixtures" / "project" / f"version-1-{task}.csv")
                        for task in ("numbers", "classes"))
    values: Values = {}
    for name in numbers.columns[1:]:
        values[f"V1_{name}_MAE"] = metrics.mean_absolute_error(numbers["truth"], numbers[name])
    for name in classes.columns[1:]:
        values[f"V1_{name.removesuffix(':male')}_BRIER"] = metrics.brier_score_loss(
            classes["truth"] == "male", classes[name])
    return values


def real_outputs(samples: Path) -> Values:
    tables = [read(samples / "outputs" / "kaggle_oof" / f"oof_{name}.csv").set_index("object_id")
              for name in ("lgbm", "xgb", "catboost")]
    truths = tables[0]["target"]
    chances = pd.concat([table.iloc[:, 1] for table in tables], axis=1)
    house = read(samples / "outputs" / "mljar_house" / "5_Default_Xgboost.csv")
    return {
        "OOF_LGBM_ACCURACY": metrics.accuracy_score(truths, chances["lgbm_prob"] > 0.5),
        "OOF_LGBM_LOG_LOSS": metrics.log_loss(truths, chances["lgbm_prob"]),
        "OOF_HARD_VOTE_ACCURACY": metrics.accuracy_score(truths, (chances > 0.5).sum(axis=1) > 1),
        "OOF_SOFT_VOTE_ACCURACY": metrics.accuracy_score(truths, chances.mean(axis=1) > 0.5),
        "OOF_BASELINE_ACCURACY": truths.value_counts(normalize=True).max(),
        "HOUSE_VARIANCE": house["target"].var(ddof=0),
        "HOUSE_MSE": metrics.mean_squared_error(house["target"], house["prediction"]),
        "HOUSE_R2": metrics.r2_score(house["target"], house["prediction"]),
    }
