"""Every note that the source raises has words, with a place for each of its arguments."""

import re
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2] / "src"
STRING = r'"(?:[^"\\]|\\.)*"'
CALL = re.compile(rf'tutti_note(?:_new)?\(((?:[^";]|{STRING})*?),\s*NULL\)')
ROW = re.compile(rf'{{"([a-z-]+)",\s*(?:N+_\()?({STRING}(?:\s*{STRING})*)')


def count_places(text):
    numbered = [int(number) for number in re.findall(r"%(\d)\$s", text)]
    return max(numbered, default=text.count("%s"))


class NotesTest(unittest.TestCase):
    def setUp(self):
        self.rows = [row for path in SOURCE.glob("present/notes*/*.c")
                     for row in ROW.findall(path.read_text(encoding="utf-8"))]
        self.rows += ROW.findall((SOURCE / "present/notes.c").read_text(encoding="utf-8"))

    def test_codes_are_unique(self):
        codes = [code for code, _ in self.rows]
        self.assertCountEqual(codes, set(codes))

    def test_places_take_only_text(self):
        for code, text in self.rows:
            self.assertNotIn("%", re.sub(r"%(\d\$)?s|%%", "", text), code)

    def test_raised_notes_have_words(self):
        places = {code: count_places(text) for code, text in self.rows}
        calls = [call for path in SOURCE.rglob("*.c")
                 for call in CALL.findall(path.read_text(encoding="utf-8"))]
        self.assertGreater(len(calls), 50)
        for call in calls:
            for code in re.findall(r'"([a-z-]+)"', call.split("tutti_arg_")[0]):
                self.assertIn(code, places)
                self.assertLessEqual(places[code], call.count(","), code)


if __name__ == "__main__":
    unittest.main()
