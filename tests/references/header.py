"""A C header of named numbers. Each macro is one number, or a list for an initialiser."""

import re
import textwrap
from importlib.metadata import version

import numpy as np
from numpy.typing import ArrayLike

Values = dict[str, ArrayLike]

LIBRARIES = ["scikit-learn", "xgboost", "lightgbm", "scipy", "numpy", "pandas"]


def define(name: str, value: ArrayLike) -> str:
    numbers = ", ".join(repr(number) for number in np.ravel(value).tolist())
    line = f"#define REFERENCE_{name.upper().replace('-', '_')} {numbers}"
    return " \\\n".join(textwrap.wrap(line, 98, subsequent_indent="    ", break_on_hyphens=False))


def render(values: Values) -> str:
    versions = ", ".join(f"{library} {version(library)}" for library in LIBRARIES)
    return "\n".join(["/* Written by tests/references/generate.py. Do not edit.",
                      f" * {versions} */", "#pragma once", "", "/* clang-format off */",
                      *(define(name, value) for name, value in values.items()),
                      "/* clang-format on */", ""])


def parse(text: str) -> dict[str, list[float]]:
    return {name: [float(number) for number in numbers.split(",")]
            for name, numbers in re.findall(r"#define (\w+) (.*)", text.replace("\\\n", ""))}


def differences(old_text: str, new_text: str) -> list[str]:
    """The last digits vary with the processor, and no test of a fit looks at them."""
    old, new = parse(old_text), parse(new_text)
    return [f"{name}: {old.get(name)} is now {new.get(name)}" for name in old | new
            if len(old.get(name, [])) != len(new.get(name, []))
            or not np.allclose(old[name], new[name], rtol=1e-7, atol=1e-7)]
