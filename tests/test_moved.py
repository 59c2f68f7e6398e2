"""Whatever a release's docs import or name under `lifesent.` is still found there."""

import re

import pytest

from lifesent.moved import MOVED
from support.command import finish, start
from support.releases import Release

NAMED_IN_PROSE = {"lifesent.methods.abilities": "Unread", "lifesent.methods.language": "not_english"}
EXAMPLES = Release("0.1").examples + Release("0.2").examples
DOCUMENTED = sorted({*re.findall(r"from (lifesent[\w.]*) import (.*)", EXAMPLES), *NAMED_IN_PROSE.items()})


def run_fresh(*statements):
    """In a new interpreter, where no earlier import can have put a module in place."""
    result = finish(start(before="\n".join([*statements, "sys.exit()"])))
    assert (result.status, result.err) == (0, "")


@pytest.mark.parametrize(("module", "names"), DOCUMENTED)
def test_a_documented_name_imports(module, names):
    run_fresh(f"from {module} import {names}")


@pytest.mark.parametrize(("module", "names"), [pair for pair in DOCUMENTED if pair[0] in MOVED])
def test_a_moved_module_holds_the_new_ones_objects_however_it_is_imported(module, names):
    package, _, last = module.rpartition(".")
    same = [f"assert {module}.{name} is old.{name} is new.{name}" for name in names.split(", ")]
    run_fresh(f"import {module}", f"from {package} import {last} as old", f"import {MOVED[module]} as new", *same)


def test_only_documented_modules_and_their_packages_are_kept():
    assert [old for old in MOVED if not any(f"{module}.".startswith(f"{old}.") for module, _ in DOCUMENTED)] == []


def test_a_module_that_never_existed_is_still_not_found():
    with pytest.raises(ModuleNotFoundError):
        import lifesent.corpus.readers.nothing  # noqa: F401
