"""The other libraries' learners, at the settings of Tutti's.

Each is a function that trains on a table and returns a function that predicts rows: values, or
each class's probability.
"""

from typing import Any, Callable

import daal4py
import lightgbm
import numpy as np
import xgboost
from sklearn import ensemble, tree

from harness import THREADS, Table

Predictor = Callable[[np.ndarray], np.ndarray]
Peer = Callable[[Table], Predictor]


def _estimator(train: Table, classifier: Any, regressor: Any, fit_options: Any = None,
               **options: Any) -> Predictor:
    model = (classifier if train.n_classes else regressor)(random_state=0, **options)
    model.fit(train.x, train.y, **(fit_options or {}))
    return model.predict_proba if train.n_classes else model.predict


def _lightgbm(train: Table) -> Predictor:
    categories = [column for column, levels in enumerate(train.levels) if levels]
    return _estimator(train, lightgbm.LGBMClassifier, lightgbm.LGBMRegressor,
                      {"categorical_feature": categories or "auto"}, n_jobs=THREADS, verbose=-1)


def _xgboost(train: Table) -> Predictor:
    return _estimator(train, xgboost.XGBClassifier, xgboost.XGBRegressor, n_jobs=THREADS,
                      max_bin=255, enable_categorical=True,
                      feature_types=["c" if levels else "q" for levels in train.levels])


def _onedal(train: Table, family: str, **options: Any) -> Predictor:
    daal4py.daalinit(THREADS)
    task = "classification" if train.n_classes else "regression"
    shared: dict[str, Any] = {"fptype": "float"}
    if train.n_classes:
        shared["nClasses"] = train.n_classes
    training = getattr(daal4py, f"{family}_{task}_training")(**shared, **options)
    model = training.compute(train.x, train.y.astype(np.float32).reshape(-1, 1)).model
    if train.n_classes:
        shared["resultsToEvaluate"] = "computeClassProbabilities"

    def predict(x: np.ndarray) -> np.ndarray:
        result = getattr(daal4py, f"{family}_{task}_prediction")(**shared).compute(x, model)
        return result.probabilities if train.n_classes else result.prediction.ravel()

    return predict


def _onedal_boosting(train: Table) -> Predictor:
    return _onedal(train, "gbt", maxIterations=100, maxTreeDepth=6, shrinkage=0.3, lambda_=1,
                   minObservationsInLeafNode=1, maxBins=255)


def _onedal_forest(train: Table) -> Predictor:
    n_columns = train.x.shape[1]
    return _onedal(train, "decision_forest", method="hist", nTrees=100, maxBins=255, minBinSize=1,
                   minObservationsInLeafNode=1, bootstrap=True,
                   featuresPerNode=int(n_columns ** 0.5) if train.n_classes else n_columns)


def _scikit(module: Any, name: str, **options: Any) -> Peer:
    return lambda train: _estimator(train, getattr(module, name + "Classifier"),
                                    getattr(module, name + "Regressor"), **options)


PEERS: dict[str, dict[str, Peer]] = {
    "lgbm": {"LightGBM": _lightgbm},
    "xgb": {"XGBoost": _xgboost, "oneDAL": _onedal_boosting},
    "forest": {"oneDAL": _onedal_forest,
               "scikit-learn": _scikit(ensemble, "RandomForest", n_jobs=THREADS)},
    "tree": {"scikit-learn": _scikit(tree, "DecisionTree")},
    "adaboost": {"scikit-learn": _scikit(ensemble, "AdaBoost")},
    "gradient-boost": {"scikit-learn": _scikit(ensemble, "GradientBoosting")},
}
