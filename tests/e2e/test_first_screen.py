"""Each page's finding, main chart and that chart's controls are seen whole without scrolling."""

import gettext
import subprocess
import unittest
from pathlib import Path

from driver import PROGRAM, App, ancestors, extents, role_of
from support import EXAMPLES, new_folder, read_csv, write_csv

BUILD = Path(PROGRAM).resolve().parents[2]
LEAST_CHART_HEIGHT = 220

# The number of the panel, the page, its main chart, and the rest that goes with that chart.
PAGES = [
    (1, None, "Distribution", ["Columns"]),
    (2, None, "Against the baseline", ["Model"]),
    (3, "Does Combining Help?", "Combinations against single models", []),
    (3, "Weights and Ballots", "The ballot of a row",
     ["Rule", "Next Row", "Set the Weights", "The arithmetic of a rule"]),
    (4, "Bagged Members", "Error as members are added", ["Model"]),
    (4, "Bias and Variance", "Bias and variance", []),
    (5, None, "The ensemble so far", ["Across", "Up"]),
    (6, "Why This Row", "Why a row gets its prediction", ["Model", "_Row"]),
    (6, "What Matters", "What a model relies on", ["Model"]),
    (6, "What If", "What if a row were different", ["Model", "_Row"]),
    (6, "Where It Fails", "Where it fails", ["Model"]),
    (6, "Tree", "The tree", ["Model", "_Levels"]),
    (6, "Regions", "Regions and curves", ["Across", "Up"]),
    (6, "Overfitting", "Error by setting", ["Model", "Setting"]),
    (7, "New Rows", "Why this new row", ["Model", "New rows and their predictions"]),
    (7, "Costs and Threshold", "Choosing the threshold", ["Model", "Cost of a Miss", "Threshold"]),
]


def make_project(data, target, *options):
    """With trained models, their bias and variance, and new rows to predict."""
    folder = new_folder()
    header, *rows = read_csv(data)
    kept = [i for i, name in enumerate(header) if name != target]
    write_csv(folder / "train.csv", header, rows[40:])
    write_csv(folder / "test.csv", [header[i] for i in kept],
              [[row[i] for i in kept] for row in rows[:40]])
    subprocess.run([BUILD / "src" / "cli" / "tutti-cli", "compare", folder, "--target", target,
                    "--bias-variance", "linear", "--save", folder / "all.tutti", *options],
                   check=True, stdout=subprocess.DEVNULL)
    return folder / "all.tutti"


def translator(language):
    return gettext.translation("tutti", BUILD / "po", [language], fallback=language == "en").gettext


def show_page(app, _, number, page, chart):
    """Returns the main chart, once it is drawn."""
    app.key(f"alt+{number}")
    if page is not None:
        app.click(_(page), "page tab")
    picture = app.find(_(chart), "image")
    app.wait(lambda: picture.description, chart)
    return picture


class FirstScreenTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.project = make_project(EXAMPLES / "penguins.csv", "sex",
                                   "--train", "linear,tree,bayes,forest,adaboost")

    def check(self, language, size):
        _ = translator(language)
        with App(self.project, size=size, env={"LANGUAGE": language}) as app:
            app.find(_("Boosting"), "page tab")
            for number, page, chart, others in PAGES:
                picture = show_page(app, _, number, page, chart)
                sight = next(node for node in ancestors(picture) if role_of(node) == "scroll pane")
                finding = app.find(role="label", within=sight)
                parts = [finding, picture,
                         *(app.find(_(name).replace("_", ""), within=sight) for name in others)]
                boxes = [app._steady_extents(part) for part in parts]
                left, top, width, height = extents(sight)
                with self.subTest(chart):
                    self.assertLessEqual(left + width, size[0])
                    self.assertLessEqual(top + height, size[1])
                    self.assertGreaterEqual(boxes[1][3], LEAST_CHART_HEIGHT)
                    self.assertEqual([part.name for part, (x, y, w, h) in zip(parts, boxes)
                                      if x < left or x + w > left + width or y < top
                                      or y + h > top + height], [])

    def test_projector(self):
        self.check("en", (1280, 720))

    def test_projector_in_korean(self):
        self.check("ko", (1280, 720))

    def test_smallest_window(self):
        self.check("en", (1024, 700))


if __name__ == "__main__":
    unittest.main()
