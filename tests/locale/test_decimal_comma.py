"""A locale that writes 1.234,5 changes nothing that is read or written."""

import json
import subprocess
import unittest

from locales import environment, new_folder, run, without_seconds

GERMAN = "de_DE"
TRAINING = ("compare --data data.csv --target y --train linear,svm,forest,lgbm "
            "--set linear.l2=0.5 --set lgbm.rate=0.25 --weights 0.5,1.5,0.25,2 ")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


class DecimalCommaTest(unittest.TestCase):
    def test_the_locale_has_a_decimal_comma(self):
        mark = subprocess.check_output(["locale", "decimal_point"], env=environment(GERMAN))
        self.assertEqual(mark, b",\n")

    def test_files_with_either_mark_are_read(self):
        result = json.loads(run(GERMAN, "compare --outputs near.csv far.csv --json").stdout)
        errors = {model["name"]: model["metrics"]["mse"] for model in result["models"]}
        self.assertEqual((result["mean"], result["variance"]), (2.5, 1.25))
        self.assertEqual((errors["near"], errors["far"]), (0.25, 1.5625))

    def test_an_option_takes_no_decimal_comma(self):
        result = run(GERMAN, "compare --outputs near.csv --constant 2,5", status=2)
        self.assertIn("takes a number, not “2,5”", result.stderr)

    def test_json_is_the_same(self):
        for arguments in ["inspect data.csv --json", TRAINING + "--ballot 3 --json"]:
            with self.subTest(arguments):
                plain, german = (without_seconds(json.loads(run(locale, arguments).stdout))
                                 for locale in ["C", GERMAN])
                self.assertEqual(german, plain)

    def test_text_is_the_same(self):
        for arguments in ["--help", "inspect data.csv", TRAINING + "--ballot 3",
                          "compare --example weighted-vote --ballot 1"]:
            with self.subTest(arguments):
                self.assertEqual(run(GERMAN, arguments).stdout, run("C", arguments).stdout)

    def test_written_files_are_the_same(self):
        plain, german = new_folder(), new_folder()
        for locale, folder in [("C", plain), (GERMAN, german)]:
            run(locale, TRAINING + "--scores scores.csv --predictions predictions.csv "
                "--disagreements rows.csv --steps steps.csv --constant 9000.5 "
                "--chart baseline=baseline.svg --chart mse-curve=curve.svg "
                "--chart voting=voting.png", folder)
            # Imported models, since a project records how long training took.
            run(locale, "compare --outputs near.csv far.csv --weights 0.25,0.75 "
                "--save blend.tutti", folder)
        expected = contents(plain)
        self.assertEqual(len(expected), 11)
        for name, written in contents(german).items():
            self.assertEqual(written, expected.pop(name), name)
        self.assertFalse(expected)

    def test_a_project_moves_between_locales(self):
        answers = set()
        for saver, reader in [("C", "C"), ("C", GERMAN), (GERMAN, "C")]:
            folder = new_folder()
            run(saver, TRAINING + "--save saved.tutti", folder)
            run(reader, "apply --project saved.tutti --model manual --data data.csv "
                "--predictions new.csv", folder)
            answers.add((folder / "new.csv").read_bytes())
        self.assertEqual(len(answers), 1)


if __name__ == "__main__":
    unittest.main()
