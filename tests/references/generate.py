"""Works out the tests' reference values with scikit-learn, XGBoost, LightGBM and SciPy, and writes
them into the headers beside this file. It needs those libraries and pandas, but never Tutti."""

import argparse
import sys
from pathlib import Path

import header
import learners
import scores

FOLDER = Path(__file__).resolve().parent


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true",
                        help="write nothing, and fail if a header's values differ")
    parser.add_argument("--samples", type=Path, default=scores.ROOT.parent / "shared" / "samples",
                        help="the real-world samples; without them, samples.h is left alone")
    options = parser.parse_args()

    headers = {
        "learners.h": learners.single_learners() | learners.tree_learners(),
        "scores.h": (scores.scores() | scores.blends() | scores.examples()
                     | scores.released_projects()),
    }
    if options.samples.is_dir():
        headers["samples.h"] = scores.real_outputs(options.samples)
    else:
        print(f"samples.h: skipped, since there is no {options.samples}", file=sys.stderr)

    failed = False
    for name, values in headers.items():
        text = header.render(values)
        if not options.check:
            (FOLDER / name).write_text(text, encoding="utf-8")
            continue
        for difference in header.differences((FOLDER / name).read_text(encoding="utf-8"), text):
            print(f"{name}: {difference}", file=sys.stderr)
            failed = True
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
