"""Times opening a large model file and predicting with it, against its own library. It needs
XGBoost, LightGBM and pandas. Usage: model_file.py TUTTI_CLI"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import lightgbm
import numpy as np
import pandas as pd
import xgboost

N_TREES, N_ROWS = 3000, 2000


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def main(cli, folder):
    random = np.random.default_rng(1)
    rows = pd.DataFrame(random.normal(size=(2 * N_ROWS, 10))).add_prefix("x")
    truth = rows.x0 * rows.x1 + random.normal(size=2 * N_ROWS)
    train, test = rows[:N_ROWS], rows[N_ROWS:]
    test.assign(y=truth[N_ROWS:]).to_csv(folder / "rows.csv", index=False)
    model = xgboost.train({"eta": .01}, xgboost.DMatrix(train, truth[:N_ROWS]), N_TREES)
    model.save_model(folder / "m.json")
    model.save_model(folder / "m.ubj")
    lightgbm.train({"learning_rate": .01, "verbose": -1}, lightgbm.Dataset(train, truth[:N_ROWS]),
                   N_TREES).save_model(folder / "m.txt")

    for path in sorted(folder.glob("m.*")):
        own = seconds(lambda: subprocess.run(
            [cli, "compare", "--data", folder / "rows.csv", "--target", "y", "--model-file", path],
            check=True, capture_output=True))
        peer = seconds(lambda: lightgbm.Booster(model_file=path).predict(test)
                       if path.suffix == ".txt"
                       else xgboost.Booster(model_file=path).inplace_predict(test))
        print(f"{path.name}, {path.stat().st_size / 1e6:.0f} MB: the whole command {own:.2f} s, "
              f"the library's load and predict {peer:.2f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(sys.argv[1], Path(name))
