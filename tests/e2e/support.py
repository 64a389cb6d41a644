"""Input files and checks that the end-to-end tests share."""

import csv
import random
import tempfile
from pathlib import Path

from PIL import Image

from driver import HOME, ROOT

EXAMPLES = HOME / "examples"
EXAMPLES.symlink_to(ROOT / "data" / "examples")
MODELS = ("alpha", "beta", "gamma")


def new_folder():
    return Path(tempfile.mkdtemp(dir=HOME))


def write_csv(path, header, rows, encoding="utf-8"):
    with open(path, "w", newline="", encoding=encoding) as file:
        csv.writer(file).writerows([header, *rows])
    return path


def read_csv(path):
    with open(path, newline="", encoding="utf-8-sig") as file:
        return list(csv.reader(file))


def three_models(n_rows=200):
    """A folder with a file for each of three models whose errors are equal and independent, and
    each model's mean squared error."""
    generator = random.Random(7)
    folder = new_folder()
    truth = [round(generator.gauss(100, 20), 2) for _ in range(n_rows)]
    errors = {}
    for model in MODELS:
        guesses = [round(value + generator.gauss(0, 6), 2) for value in truth]
        write_csv(folder / f"{model}.csv", ["id", "actual", "prediction"],
                  zip(range(5001, 5001 + n_rows), truth, guesses))
        errors[model] = sum((a - b) ** 2 for a, b in zip(truth, guesses)) / n_rows
    return folder, errors


def describe_picture(path):
    """Its size, the share of it that is not background, and how many hues cover a visible area."""
    with Image.open(path) as picture:
        assert picture.format == "PNG"
        size = picture.size
        counts = picture.convert("RGB").convert("HSV").getcolors(size[0] * size[1])
    inked = 1 - max(counts)[0] / (size[0] * size[1])
    hues = {hue // 8 for count, (hue, saturation, _) in counts if saturation > 70 and count > 300}
    return size, inked, len(hues)


def export_chart(app, title, path):
    app.click(app.find("Export…", "push button", within=app.find(title, "panel")))
    app.save_path(path)


def accept_guessed_target(app):
    app.find("Continue", "push button")
    app.key("alt+o")
    app.gone("Continue")
    app.steps += 1


def choose_from_menu(app, menu, item):
    app.click(menu, "push button")
    app.click(item, "menu item")


def chart_text(app, title):
    return app.find(title, "image").description
