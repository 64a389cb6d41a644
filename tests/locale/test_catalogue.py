"""Rules of written Korean that gettext's own checks do not know."""

import re
import subprocess
import unittest
from pathlib import Path

CATALOGUE = Path(__file__).resolve().parents[2] / "po" / "ko.po"
# These particles take one form after a vowel and another after a consonant.
PARTICLE_AFTER_ARGUMENT = re.compile(
    r"%(\d\$)?l?[sud][”’]?(은|는|이|가|을|를|와|과|으로|로|이라|라|이나|나)(?![가-힣])")
# docs/architecture.md has the terms to use instead.
RETIRED_TERM = re.compile(
    "결합|추측|그루터기|기준점|구성 모델|채점|검증 행|학습 행|매개변수|잘못된 경보|그래디언트|과대적합")
# “1 대 1” is how the score of a match is read out.
MATCH_SCORE = re.compile(r"%(\d\$)?l?[sud] 대 %")


def messages():
    """Pairs of English and Korean."""
    text = subprocess.check_output(["msgcat", "--no-wrap", CATALOGUE], encoding="utf-8")
    return re.findall(r'^msgid "(.+)"\n(?:msgid_plural .*\n)?msgstr\S* "(.+)"$', text, re.M)


class CatalogueTest(unittest.TestCase):
    def setUp(self):
        self.messages = messages()
        self.assertIn(("Soft vote", "소프트 보팅"), self.messages)

    def test_no_particle_depends_on_an_argument(self):
        self.assertRegex("“%1$s”은 없습니다.", PARTICLE_AFTER_ARGUMENT)
        for _, korean in self.messages:
            self.assertNotRegex(korean, PARTICLE_AFTER_ARGUMENT)

    def test_no_retired_term_is_used(self):
        self.assertEqual([korean for _, korean in self.messages if RETIRED_TERM.search(korean)], [])

    def test_two_figures_do_not_read_as_a_match(self):
        self.assertRegex("%1$s 값은 %2$s 대 %3$s입니다.", MATCH_SCORE)
        for _, korean in self.messages:
            self.assertNotRegex(korean, MATCH_SCORE)

    def test_mnemonics_keep_their_english_key(self):
        for english, korean in self.messages:
            if mnemonic := re.fullmatch(r"[A-Za-z ’]*_([A-Za-z])[A-Za-z ’]*(…?)", english):
                key, ellipsis = mnemonic.groups()
                self.assertTrue(korean.endswith(f"(_{key.upper()}){ellipsis}"), korean)

    def test_options_are_spelled_as_typed(self):
        for english, korean in self.messages:
            self.assertCountEqual(re.findall(r"--[a-z-]+", korean),
                                  re.findall(r"--[a-z-]+", english), korean)


if __name__ == "__main__":
    unittest.main()
