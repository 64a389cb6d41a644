"""Where a model fails, its tree, its regions and its overfitting, in the Explain panel."""

import random
import subprocess
import unittest
from pathlib import Path

from driver import PROGRAM, App
from support import chart_text, describe_picture, export_chart, new_folder, write_csv


def project():
    """A tree's and a forest's models of a price that is much noisier in one of four cities."""
    generator = random.Random(3)
    folder = new_folder()
    rows = []
    for index in range(600):
        city, area = ("Busan", "Daegu", "Jeju", "Seoul")[index % 4], generator.uniform(20, 120)
        noise = generator.gauss(0, 60 if city == "Jeju" else 10)
        rows.append([city, round(area, 2), generator.randrange(9), round(3 * area + noise, 2)])
    write_csv(folder / "flats.csv", ["city", "area", "floor", "price"], rows)
    subprocess.run([Path(PROGRAM).parents[1] / "cli" / "tutti-cli", "compare", "flats.csv",
                    "--target", "price", "--train", "tree,forest", "--set", "forest.trees=5",
                    "--save", "flats.tutti"], cwd=folder, check=True, capture_output=True)
    return folder / "flats.tutti"


class DiagnosisTest(unittest.TestCase):
    def wait_for(self, app, chart, text):
        app.wait(lambda: text in chart_text(app, chart), f"“{text}” in “{chart}”")

    def fold_by_keyboard(self, app):
        app.focus("The tree")
        app.key("Right")
        self.wait_for(app, "The tree", "Enter to fold")
        app.key("Return")
        app.wait(lambda: "Enter to unfold" in chart_text(app, "The tree"), "the folded root")
        app.key("Return")
        self.wait_for(app, "The tree", "Enter to fold")

    def test_pages(self):
        path = project()
        with App(path) as app:
            app.click("Explain", "page tab")
            app.click("Overfitting")
            app.choose("Model", "Decision tree")
            app.find(role="label", contains="Decision tree is overfitting")
            app.choose("Setting", "Rows per leaf")
            app.find(role="label", contains="With “Rows per leaf” at")

            app.click("Regions")
            app.find(role="label", contains="From area alone")
            app.choose("Across", "floor")
            self.wait_for(app, "Regions and curves", "Refitted on floor alone")

            app.click("Tree")
            app.find(role="label", contains="The first is “area ≤")
            self.fold_by_keyboard(app)
            app.choose("Model", "Random forest")
            app.click(app.find("Tree", "spin button"), across=0.9)
            self.wait_for(app, "The tree", "Tree 2 of 5")
            app.click(app.find("Row", "spin button"), across=0.9)
            app.find(role="label", contains="Row 1 is asked")
            export_chart(app, "The tree", path.with_name("tree.png"))
            self.assertGreater(describe_picture(path.with_name("tree.png"))[1], 0.03)

            app.click("Where It Fails")
            app.find("Random forest is weak where city is Jeju.", "label")
            self.wait_for(app, "Error by column", "Error by city")
            app.focus("Where it fails")
            app.key("Right", "Return")
            app.find(role="label", contains="150 rows: city is Jeju")


if __name__ == "__main__":
    unittest.main()
