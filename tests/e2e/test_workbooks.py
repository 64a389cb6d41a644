"""The window asks which sheet to read, and saves a table as a workbook."""

import unittest
import zipfile

from driver import App
from support import choose_from_menu, new_folder


def write_ods(path, sheets):
    def cell(value):
        if isinstance(value, str):
            return f"<table-cell value-type='string'><p>{value}</p></table-cell>"
        return f"<table-cell value-type='float' value='{value}'/>"

    def table(name, rows):
        lines = "".join(f"<table-row>{''.join(map(cell, row))}</table-row>" for row in rows)
        return f"<table name='{name}'>{lines}</table>"

    with zipfile.ZipFile(path, "w") as archive:
        tables = "".join(table(*sheet) for sheet in sheets.items())
        archive.writestr("content.xml", f"<spreadsheet>{tables}</spreadsheet>")
    return path


def sales(city, n_rows):
    rows = [[city, 100.5 + i * i, 90.5 + i * i + i % 7] for i in range(n_rows)]
    return [["city", "y_true", "y_pred"]] + rows


class WorkbookTest(unittest.TestCase):
    def test_choose_a_sheet_and_export(self):
        folder = new_folder()
        sheets = {"Notes": [["Sales by year"]], "2023": sales("Seoul", 30),
                  "2024": sales("Busan", 40)}
        with App(write_ods(folder / "sales.ods", sheets)) as app:
            app.find("Seoul", within=app.find("Preview", "tree table"))
            app.choose("Sheet to read", "2024")
            app.find("Busan", within=app.find("Preview", "tree table"))
            app.click("Import", "push button")
            app.find(role="label", contains="y_true")

            choose_from_menu(app, "Export", "Scores…")
            app.click("CSV", "label")
            app.find("Excel workbook (xlsx)", "label")
            app.key("Down", "Return")
            app.gone("CSV", "label")
            app.key("alt+n")
            app.start_saving(folder / "scores.csv")
            app.wait((folder / "scores.xlsx").exists, "the workbook")
            with zipfile.ZipFile(folder / "scores.xlsx") as book:
                self.assertIn(b"<t>baseline</t>", book.read("xl/worksheets/sheet1.xml"))
            app.quit()


if __name__ == "__main__":
    unittest.main()
