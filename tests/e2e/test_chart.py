"""A chart's card: exploring by keyboard, zooming, and exporting with options."""

import unittest

from PIL import Image

from driver import App
from support import new_folder, write_csv

ROWS = [("w", 9, 8), ("x", 1, 2), ("y", 3, 2), ("z", 7, 8)]


class ChartTest(unittest.TestCase):
    def test_explore_and_export(self):
        folder = new_folder()
        write_csv(folder / "mine.csv", ["id", "target", "prediction"], ROWS)
        with App(folder / "mine.csv") as app:
            chart = app.find("Against the baseline", "image")
            card = chart.parent.parent
            app.wait(lambda: "leaves 10%" in chart.description, "the chart")

            app.click(chart, across=0.3, down=0.03)
            app.key("Right", "Right")
            app.wait(lambda: chart.description.startswith("id x\n"), "the second row")
            self.assertIn("Predicted target: 2", chart.description)

            app.key("plus")
            app.click(app.find("Reset Zoom", "push button", within=card))
            app.wait(lambda: not app.find_all("Reset Zoom", "push button", within=card), "a reset")

            app.click(app.find("Chart Menu", within=card))
            app.click(app.find(role="menu item", contains="Options", within=card))
            app.choose("Size", "Slide")
            app.click("Dark Background", "check box")
            app.click("Export…", "push button")
            app.save_path(folder / "slide.png")

        with Image.open(folder / "slide.png") as image:
            self.assertEqual(image.size, (1920, 1080))
            self.assertEqual(image.getpixel((0, 0)), (0x36, 0x36, 0x36))

    def test_fill_the_window(self):
        folder = new_folder()
        write_csv(folder / "mine.csv", ["id", "target", "prediction"], ROWS)
        with App(folder / "mine.csv") as app:
            small = app.find("Against the baseline", "image")
            app.wait(lambda: "leaves 10%" in small.description, "the chart")
            app.click(app.find("Fill the Window", "push button", within=small.parent.parent))
            card = app.find("Back to the Page", "push button").parent.parent
            large = app.find("Against the baseline", "image", within=card)
            app.wait(lambda: "leaves 10%" in large.description, "the large chart")

            app.key("Right", "Right")
            app.wait(lambda: large.description.startswith("id x\n"), "the second row")
            app.key("ctrl+e")
            app.save_path(folder / "large.png")
            app.key("Escape")
            app.gone("Back to the Page", "push button")

            app.key("F11")
            app.find("Back to the Page", "push button")
            app.key("alt+1")
            app.gone("Back to the Page", "push button")
            app.key("F11")
            app.find("Back to the Page", "push button")

        with Image.open(folder / "large.png") as image:
            self.assertEqual(image.size, (1600, 1000))


if __name__ == "__main__":
    unittest.main()
