"""Prints what ddz needs with these extras, a line each, so that it can be installed before ddz is built.

With --lowest first, each is pinned to the lowest version that is declared.
"""

import sys
import tomllib
from collections.abc import Iterable
from pathlib import Path


def requirements_of(extras: Iterable[str]) -> list[str]:
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))["project"]
    found = list(project["dependencies"])
    for extra in extras:
        for each in project["optional-dependencies"][extra]:
            found += requirements_of(each[4:-1].split(",")) if each.startswith("ddz[") else [each]
    return sorted(set(found))


if __name__ == "__main__":
    is_lowest = sys.argv[1:2] == ["--lowest"]
    for requirement in requirements_of(sys.argv[1 + is_lowest :]):
        print(requirement.replace(">=", "==") if is_lowest else requirement)
