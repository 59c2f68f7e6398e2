"""Print pip constraints that hold the dependencies, and those of the extras named, at the lowest versions declared.

python .ci/lowest_versions.py accurate app
"""

import sys
import tomllib
from pathlib import Path

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.version import Version


def lowest(specifiers: SpecifierSet) -> Version:
    return max(Version(one.version) for one in specifiers if one.operator == ">=")


project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text(encoding="utf-8"))["project"]
declared = project["dependencies"] + [one for extra in sys.argv[1:] for one in project["optional-dependencies"][extra]]
allowed: dict[str, SpecifierSet] = {}
for requirement in map(Requirement, declared):
    if not requirement.specifier:
        sys.exit(f"Give {requirement.name} a lowest version in pyproject.toml.")
    allowed[requirement.name] = allowed.get(requirement.name, SpecifierSet()) & requirement.specifier

# The oldest releases were not built for later Pythons, which therefore try the newest.
if lowest(SpecifierSet(project["requires-python"])).release == sys.version_info[:2]:
    for name, specifiers in allowed.items():
        print(f"{name}=={lowest(specifiers)}")
