import re
import tomllib
from itertools import chain
from pathlib import Path

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))


def test_the_wheel_lists_every_package():
    source = ROOT / "src"
    found = {".".join(path.parent.relative_to(source).parts) for path in source.rglob("*.py")}
    assert set(PROJECT["tool"]["setuptools"]["packages"]) == found | {
        "tabletop_assistant.resources"
    }


def test_every_library_is_pinned():
    def names(lines):
        return {re.split("[<>=]", line)[0].lower().replace("_", "-") for line in lines}

    project = PROJECT["project"]
    wanted = chain(project["dependencies"], *project["optional-dependencies"].values())
    assert names(wanted) <= names((ROOT / "packaging/constraints.txt").read_text().splitlines())
