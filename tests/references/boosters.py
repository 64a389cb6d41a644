"""Trains the small models in tests/fixtures/boosters, and writes beside them what each library
predicts for test.csv. Run it once with XGBoost 3 and LightGBM 4, and once with XGBoost 1.7. It
needs pandas, but never Tutti."""

import warnings
from pathlib import Path

import numpy as np
import pandas as pd
import xgboost as xgb

FOLDER = Path(__file__).resolve().parent.parent / "fixtures" / "boosters"
N_TRAIN, N_TEST = 600, 150
NUMBERS = ["floor area", "rooms", "income", "debt"]
CATEGORIES = NUMBERS + ["town", "grade"]
TOWNS = ["Oslo", "bergen", "Tromsø", "서울", "Ayr", "Lima", "Quito"]
SIZES = ["small", "medium", "large"]
KINDS = ["barn", "flat", "villa"]


def make_rows():
    n = N_TRAIN + N_TEST
    random = np.random.RandomState(7)

    def with_gaps(values, share):
        return pd.Series(values).mask(random.rand(n) < share)

    rows = pd.DataFrame({
        "floor area": random.normal(80, 25, n).round(2),
        "rooms": random.choice([1, 2, 3, 4, 5], n, p=[.1, .3, .3, .2, .1]),
        "income": with_gaps(random.lognormal(0, .6, n).round(3), .15),
        "debt": with_gaps(np.where(random.rand(n) < .3, 0, random.normal(0, 2, n).round(1)), .05),
        "town": with_gaps(random.choice(TOWNS, n, p=[.3, .2, .15, .12, .1, .08, .05]), .05),
        "grade": random.choice([1, 2, 3], n, p=[.6, .3, .1]),
        "size": random.choice(SIZES, n),
    })
    signal = ((rows["floor area"] - 80) / 25 + .4 * (rows.rooms - 3) + rows.income.fillna(3) / 2
              + np.where(rows.debt == 0, 1.5, -.3 * rows.debt.fillna(0))
              + rows.town.map(dict(zip(TOWNS, [0, 1, -1, 2, 0, -2, 1]))).fillna(1.5)
              + 1.5 * (rows.grade == 2) + rows["size"].map(dict(zip(SIZES, [0, .7, 1.4]))) - 2.5)
    rows["price"] = (5000 + 800 * (signal + random.normal(0, .7, n))).round(1)
    rows["visits"] = random.poisson(np.exp(1 + .3 * signal))
    rows["share"] = (1 / (1 + np.exp(-signal - random.normal(0, .5, n)))).round(3)
    rows["sold"] = np.where(signal + random.logistic(0, .7, n) > 0, "sold", "kept")
    rows["kind"] = np.array(KINDS)[np.digitize(signal + random.normal(0, .7, n), [-1, 1])]
    # The last rows have gaps where training had none.
    rows.loc[n - 6:n - 4, "floor area"] = np.nan
    rows.loc[n - 3:, "rooms"] = np.nan
    rows[:N_TRAIN].to_csv(FOLDER / "train.csv", index=False, float_format="%.10g")
    rows[N_TRAIN:].to_csv(FOLDER / "test.csv", index=False, float_format="%.10g")


def read(name):
    rows = pd.read_csv(FOLDER / name)
    rows["town"] = pd.Categorical(rows.town, sorted(TOWNS))
    rows["grade"] = rows.grade.astype("category")
    rows["size"] = pd.Categorical(rows["size"], SIZES, ordered=True)
    return rows


class Maker:
    """Saves models as TARGET-NAME, and their predictions with the classes in sorted order."""

    def __init__(self, library):
        self.folder = FOLDER / library
        self.folder.mkdir(exist_ok=True)
        self.train, self.test = read("train.csv"), read("test.csv")

    def labels(self, rows, target, classes=None):
        if target not in ("sold", "kind"):
            return rows[target]
        return rows[target].map({c: k for k, c in enumerate(classes or sorted(set(rows[target])))})

    def expect(self, name, predictions, classes=None):
        if name.startswith("sold") and predictions.ndim == 1:
            predictions = np.column_stack([1 - predictions.astype(float), predictions])
        if classes is not None:
            predictions = predictions[:, np.argsort(classes)]
        np.savetxt(self.folder / (name + ".expected"), predictions, fmt="%.10g")

    def xgboost(self, name, features=NUMBERS, rounds=5, classes=None, named=True, **settings):
        def matrix(rows):
            return xgb.DMatrix(rows[features] if named else rows[features].to_numpy(),
                               self.labels(rows, name.split("-")[0], classes),
                               enable_categorical=True)

        stops = settings.pop("stops", None)
        model = xgb.train({"max_depth": 3, "tree_method": "hist", "nthread": 1} | settings,
                          matrix(self.train), rounds, evals=[(matrix(self.test), "test")],
                          early_stopping_rounds=stops, verbose_eval=False)
        model.save_model(self.folder / name)
        used = (0, model.best_iteration + 1 if stops else 0)
        assert not stops or used[1] < model.num_boosted_rounds()
        self.expect(name, model.predict(matrix(self.test), iteration_range=used), classes)

    def lightgbm(self, name, features=NUMBERS, rounds=5, classes=None, named=True, **settings):
        import lightgbm as lgb

        def table(rows):
            return rows[features] if named else rows[features].to_numpy()

        def dataset(rows, **more):
            return lgb.Dataset(table(rows), self.labels(rows, name.split("-")[0], classes),
                               categorical_feature=coded, **more)

        coded = settings.pop("coded", "auto")
        train = dataset(self.train)
        model = lgb.train({"num_leaves": 8, "learning_rate": .3, "min_data_per_group": 5,
                           "verbose": -1, "num_threads": 1} | settings, train, rounds,
                          valid_sets=[dataset(self.test, reference=train)])
        model.save_model(self.folder / name)
        self.expect(name, model.predict(table(self.test)), classes)


def make_xgboost():
    make = Maker("xgboost-" + xgb.__version__.split(".")[0]).xgboost
    make("price-plain.json")
    make("price-categories.ubj", CATEGORIES, max_cat_to_onehot=1)
    make("price-one-hot.json", CATEGORIES, max_cat_to_onehot=10)
    make("price-stopped.json", rounds=50, eta=1, stops=2)
    make("price-dart.json", booster="dart", rate_drop=.5)
    make("price-sampled.json", rounds=25, max_depth=4, subsample=.7)
    make("price-unnamed.json", named=False)
    make("visits-poisson.json", objective="count:poisson")
    make("visits-tweedie.json", objective="reg:tweedie")
    make("price-gamma.json", objective="reg:gamma", base_score=5000)
    make("share-logistic.json", objective="reg:logistic")
    make("sold-weighted.json", CATEGORIES, objective="binary:logistic", scale_pos_weight=3)
    make("sold-softmax.json", objective="multi:softprob", num_class=2)
    make("kind-plain.ubj", CATEGORIES, objective="multi:softprob", num_class=3, rounds=3)
    make("kind-forest.ubj", CATEGORIES, objective="multi:softprob", num_class=3, eta=1,
         num_parallel_tree=2, subsample=.8, rounds=3, classes=["villa", "barn", "flat"])


def make_lightgbm():
    make = Maker("lightgbm-4").lightgbm
    make("price-categories.txt", ["size"] + CATEGORIES, num_leaves=16)
    make("price-zeros.txt", zero_as_missing=True)
    make("price-stopped.txt", rounds=50, learning_rate=1, early_stopping_round=2)
    make("price-dart.txt", boosting="dart", drop_rate=.5, skip_drop=0)
    make("price-forest.txt", boosting="rf", bagging_fraction=.7, bagging_freq=1, rounds=12)
    make("price-unnamed.txt", named=False)
    make("price-fine.txt", ["floor area"], rounds=6, num_leaves=200, max_bin=1000,
         min_data_in_bin=1, min_data_in_leaf=1)
    make("price-codes.txt", coded=["rooms"])
    make("visits-poisson.txt", objective="poisson")
    make("share-entropy.txt", objective="cross_entropy")
    make("sold-flipped.txt", objective="binary", sigmoid=.7, classes=["sold", "kept"])
    make("kind-plain.txt", CATEGORIES, objective="multiclass", num_class=3, rounds=3)
    make("kind-forest.txt", objective="multiclass", num_class=3, boosting="rf", rounds=3,
         bagging_fraction=.7, bagging_freq=1)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    FOLDER.mkdir(exist_ok=True)
    if not xgb.__version__.startswith("1."):
        make_rows()
        make_lightgbm()
    make_xgboost()
