"""In Korean, what people read is translated and what programs read is not."""

import csv
import json
import subprocess
import unittest

from locales import new_folder, run, without_seconds

KOREAN = "ko_KR"
OUTPUTS = "compare --outputs near.csv far.csv "


class KoreanTest(unittest.TestCase):
    def test_results_are_korean(self):
        text = run(KOREAN, OUTPUTS).stdout
        self.assertIn("4개 행에서 “actual”의 평균은 2.5, 표준편차는 1.118입니다.", text)
        self.assertIn("near 모델의 오차(MSE)는 평균으로만 예측할 때의 20%입니다.", text)
        self.assertRegex(text, r"(?m)^baseline +1\.2500 ")

    def test_help_is_korean_around_the_same_options(self):
        self.assertIn("사용법: tutti-cli", run(KOREAN, "--help").stdout)
        self.assertRegex(run(KOREAN, "compare --help").stdout, r"--folds\S* +교차 검증")

    def test_an_error_keeps_its_reordered_arguments_apart(self):
        folder = new_folder()
        (folder / "도시.csv").write_bytes("city,n\nParis,1\n서울,2\n".encode("cp949"))
        self.assertIn("“도시.csv” 파일의 3번 줄은 UTF-8 텍스트가 아닙니다.",
                      run(KOREAN, "inspect 도시.csv", folder, status=1).stderr)
        self.assertIn("도시.csv (2행, 2열)",
                      run(KOREAN, "inspect 도시.csv --encoding CP949", folder).stdout)

    def test_json_is_not_translated(self):
        for arguments in ["inspect data.csv --json", "inspect near.csv --roles --json",
                          OUTPUTS + "--ballot 2 --json",
                          "compare --data data.csv --target shade --train tree,adaboost "
                          "--bias-variance bayes --ballot 12 --json"]:
            with self.subTest(arguments):
                plain, korean = (without_seconds(json.loads(run(locale, arguments).stdout))
                                 for locale in ["C", KOREAN])
                self.assertEqual(korean, plain)

    def test_csv_headers_names_and_numbers_are_not_translated(self):
        options = ["scores", "predictions", "disagreements", "steps", "row-weights"]
        plain, korean = new_folder(), new_folder()
        for locale, folder in [("C", plain), (KOREAN, korean)]:
            run(locale, "compare --data data.csv --target y --train tree,adaboost "
                + " ".join(f"--{option} {option}.csv" for option in options), folder)
        for name in (f"{option}.csv" for option in options if option != "steps"):
            self.assertEqual((korean / name).read_bytes(), (plain / name).read_bytes(), name)

        # The last column of the steps tells each round in words, for people.
        english_rows, korean_rows = (
            list(csv.reader((folder / "steps.csv").read_text(encoding="utf-8").splitlines()))
            for folder in [plain, korean])
        self.assertEqual(korean_rows[0], english_rows[0])
        self.assertEqual([row[:-1] for row in korean_rows], [row[:-1] for row in english_rows])
        run(KOREAN, "compare --example penguins --ensemble lgbm --steps steps.csv", korean)
        self.assertIn("트리", (korean / "steps.csv").read_text(encoding="utf-8"))

    def test_a_project_saved_in_korean_opens_in_english(self):
        folder = new_folder()
        training = "compare --data data.csv --target y --train linear,bagging "
        run(KOREAN, training + "--save saved.tutti", folder)
        self.assertEqual(run("C", "compare --project saved.tutti", folder).stdout,
                         run("C", training).stdout)

    def test_the_report_is_korean(self):
        folder = new_folder()
        # Full stacks, so that leaks.supp can tell cairo's own leak from any of ours.
        run(KOREAN, OUTPUTS + "--report report.pdf", folder, ASAN_OPTIONS="fast_unwind_on_malloc=0")
        text = subprocess.check_output(["pdftotext", folder / "report.pdf", "-"], encoding="utf-8")
        self.assertIn("실제값과예측값", text.replace(" ", ""))

    def test_a_chart_is_korean_beside_json(self):
        folder = new_folder()
        run(KOREAN, OUTPUTS + "--json --chart baseline=chart.pdf", folder,
            ASAN_OPTIONS="fast_unwind_on_malloc=0")
        text = subprocess.check_output(["pdftotext", folder / "chart.pdf", "-"], encoding="utf-8")
        self.assertIn("실제값과예측값", text.replace(" ", ""))


if __name__ == "__main__":
    unittest.main()
