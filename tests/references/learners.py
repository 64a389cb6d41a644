"""What the reference learners predict on the tests' data."""

from collections.abc import Iterator

import numpy as np
from lightgbm import LGBMClassifier, LGBMRegressor
from numpy.typing import NDArray
from scipy.special import softmax
from sklearn.ensemble import (AdaBoostClassifier, GradientBoostingClassifier,
                              GradientBoostingRegressor)
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.naive_bayes import CategoricalNB, GaussianNB
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVR
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
from xgboost import XGBClassifier, XGBRegressor

from header import Values

NUMBERS = np.array([[1.2, 3.4, 0.5, 2.2, 4.1, 2.9, 0.9, 3.8, 1.7, 2.6, 4.6, 0.3],
                    [10, 14, 9, 20, 17, 11, 15, 19, 12, 13, 16, 18],
                    [0, 1, 0, 0, 1, 1, 0, 1, 0, 1, 0, 0]]).T
CODES = np.array([0, 1, 2, 0, 1, 2, 0, 1, 2, 0, 1, 0])
VALUES = np.array([3.1, 7.9, 1, 6.8, 9.4, 5.2, 3.9, 9.9, 3.3, 6, 9.1, 4])
TWO_CLASSES = np.array([0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0])
THREE_CLASSES = np.array([0, 1, 0, 2, 1, 0, 2, 1, 0, 2, 2, 0])
WEIGHTS = np.array([1, 2, 1, 3, 1, 1, 2, 1, 1, 1, 2, 1])


def encode(weights: NDArray[np.int64] | None) -> NDArray[np.float64]:
    """The numbers standardised, and the category one-hot encoded."""
    scaled = StandardScaler().fit(NUMBERS, sample_weight=weights).transform(NUMBERS)
    return np.hstack([scaled, np.eye(3)[CODES]])


def naive_bayes() -> NDArray[np.float64]:
    """GaussianNB on the first two features, times CategoricalNB on the others."""
    normal, counted = NUMBERS[:, :2], np.column_stack([NUMBERS[:, 2], CODES])
    curves = GaussianNB().fit(normal, THREE_CLASSES, sample_weight=WEIGHTS)
    counts = CategoricalNB().fit(counted, THREE_CLASSES, sample_weight=WEIGHTS)
    scores = (curves.predict_joint_log_proba(normal) + counts.predict_joint_log_proba(counted)
              - counts.class_log_prior_)
    return np.asarray(softmax(scores, axis=1))


def single_learners() -> Values:
    weighted, plain = encode(WEIGHTS), encode(None)
    ridge = Ridge().fit(weighted, VALUES, sample_weight=WEIGHTS)
    two, three = (LogisticRegression(tol=1e-12, max_iter=1000)
                  .fit(weighted, classes, sample_weight=WEIGHTS).predict_proba(weighted)
                  for classes in (TWO_CLASSES, THREE_CLASSES))
    svr = SVR().fit(plain, (VALUES - VALUES.mean()) / VALUES.std())
    return {
        "SMALL_NUMBERS": NUMBERS.T,
        "SMALL_CODES": CODES,
        "SMALL_VALUES": VALUES,
        "SMALL_TWO_CLASSES": TWO_CLASSES,
        "SMALL_THREE_CLASSES": THREE_CLASSES,
        "SMALL_WEIGHTS": WEIGHTS,
        "RIDGE": ridge.predict(weighted)[:3],
        "LOGISTIC_TWO": two[:2],
        "LOGISTIC_THREE": three[:2],
        "BAYES_ROW_0": naive_bayes()[0],
        "BAYES_ROW_9": naive_bayes()[9],
        "SVR": VALUES.mean() + VALUES.std() * svr.predict(plain)[:3],
    }


def minimal_standard() -> Iterator[int]:
    state = 1
    while True:
        state = state * 48271 % 2147483647
        yield state


def trial_rows() -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The features and the numeric target of trial_dataset() in trees/trial.c."""
    draws = minimal_standard()
    rows = np.array([[next(draws) % bound for bound in (100, 100, 100, 1000)]
                     for _ in range(300)], dtype=float)
    a, b, c, noise = rows.T
    return rows[:, :3], a / 10 + (b > 50) * 3 + c * a / 2000 + noise / 250


def tree_learners() -> Values:
    x, y = trial_rows()
    two, three = (y > 9).astype(int), (y > 7.5).astype(int) + (y > 11.5)
    lgbm = {"n_estimators": 5, "min_data_in_bin": 1, "n_jobs": 1, "verbose": -1}
    xgb = {"n_estimators": 5, "max_depth": 3, "n_jobs": 1}
    regressors = {
        "TREE": DecisionTreeRegressor(max_depth=4, min_samples_leaf=5, random_state=0),
        "GRADIENT_BOOST": GradientBoostingRegressor(n_estimators=5, max_depth=2, random_state=0),
        "XGB": XGBRegressor(reg_alpha=2, gamma=5, **xgb),
        "LGBM": LGBMRegressor(num_leaves=6, **lgbm),
    }
    classifiers = {
        "TREE": (three, DecisionTreeClassifier(max_depth=2, random_state=0)),
        "GRADIENT_BOOST": (three, GradientBoostingClassifier(n_estimators=5, max_depth=1,
                                                             random_state=0)),
        # XGBoost 3 starts from the share of the class, and earlier releases from an estimate of it.
        "XGB": (two, XGBClassifier(base_score=two.mean(), **xgb)),
        "LGBM": (three, LGBMClassifier(num_leaves=3, **lgbm)),
    }
    values: Values = {}
    for name, classes, rate in ("TWO", two, 1.0), ("THREE", three, 0.5):
        boosted = AdaBoostClassifier(n_estimators=8, learning_rate=rate, random_state=0)
        boosted.fit(x, classes)
        values[f"ADABOOST_{name}_ALPHAS"] = boosted.estimator_weights_
        values[f"ADABOOST_{name}_ERRORS"] = boosted.estimator_errors_
    for name, regressor in regressors.items():
        values[f"{name}_VALUES"] = regressor.fit(x, y).predict(x)[:4]
    for name, (classes, classifier) in classifiers.items():
        values[f"{name}_PROBABILITIES"] = classifier.fit(x, classes).predict_proba(x)[:2]
    return values
