"""A file that is not UTF-8 opens the import dialog, which remembers the choice."""

import unittest

from driver import App, has_state, pyatspi
from support import accept_guessed_target, new_folder, write_csv


def korean_file(name, target):
    rows = [["서울" if i % 2 else "부산", 150 + i * 7 % 31, 50.5 + i * 5 % 23] for i in range(40)]
    return write_csv(new_folder() / name, ["도시", "키", target], rows, "cp949")


class EncodingTest(unittest.TestCase):
    def test_choose_then_remember(self):
        with App(korean_file("first.csv", "몸무게")) as app:
            app.find(role="label", contains="is not UTF-8")
            self.assertFalse(has_state(app.find("Import", "push button"), pyatspi.STATE_SENSITIVE))
            app.choose("Encoding", "Korean (CP949)")
            app.find("부산", within=app.find("Preview", "tree table"))
            app.click("Import", "push button")
            accept_guessed_target(app)
            app.find(role="label", contains="“몸무게” has a mean")

            app.key("ctrl+o")
            app.open_path(korean_file("second.csv", "점수"))
            app.find("서울", within=app.find("Preview", "tree table"))
            app.click("Import", "push button")
            accept_guessed_target(app)
            app.find(role="label", contains="“점수” has a mean")
            app.quit()

    def test_one_click_in_korean(self):
        with App(korean_file("first.csv", "몸무게"), env={"LANGUAGE": "ko"}) as app:
            app.find("부산", within=app.find(role="tree table"))
            app.key("alt+i")
            app.gone(role="label", contains="CP949")
            app.find(role="label", contains="몸무게")


if __name__ == "__main__":
    unittest.main()
