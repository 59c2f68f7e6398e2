"""dvc.yaml against the imports, and the imports against the layers."""

import pytest

from lifesent.evaluation.sheets import OUTPUT_FILES
from lifesent.methods.table import METHODS
from lifesent.storage.fingerprint import code_files, imports_of
from stages.params import load_params, read_yaml
from support.project import ROOT

STAGES = read_yaml(ROOT / "dvc.yaml")["stages"]
LAYERS = [
    {"errors", "config", "storage", "parallel"},
    {"corpus", "text"},
    {"knowledge"},
    {"methods"},
    {"evaluation"},
    {"report", "pipeline"},
]


def modules_under(paths):
    files = (file for path in paths for file in ([path] if path.is_file() else path.rglob("*")))
    return {file for file in files if file.suffix == ".py" and file.name != "__init__.py"}


@pytest.mark.parametrize("name", [name for name in STAGES if name != "train"])
def test_a_stage_lists_exactly_the_modules_that_it_imports(name):
    imported = imports_of(ROOT / f"stages/{name}.py")
    if name == "trace_inputs":
        imported += [
            *imports_of(ROOT / "stages/train.py"),
            *(address.partition(":")[0] for address in METHODS.values()),
        ]
    listed = modules_under(ROOT / path for path in STAGES[name]["deps"] if path.startswith("src/"))
    assert listed == {ROOT / "src" / path for path in code_files(*imported)}
    assert {f"stages/{name}.py", "requirements.txt"} <= set(STAGES[name]["deps"])


def test_evaluate_declares_each_file_that_it_writes():
    declared = {path.removeprefix("metrics/${corpus}/") for out in STAGES["evaluate"]["outs"] for path in out}
    assert declared == {*OUTPUT_FILES, "manifest.json"}


def test_the_starter_has_at_most_35_stages():
    assert len(STAGES) - 1 + len(load_params(ROOT / "params.yaml").runs) <= 35


def test_imports_run_one_way_and_never_reach_dvc():
    level = {package: number for number, layer in enumerate(LAYERS) for package in layer}
    for file in modules_under([ROOT / "src/lifesent"]):
        own = level.get(file.relative_to(ROOT / "src/lifesent").parts[0].removesuffix(".py"), len(LAYERS))
        for first, *rest in (name.split(".") for name in imports_of(file)):
            assert first not in ("dvc", "stages", "tools", "pickle"), file
            assert first != "lifesent" or not rest or level.get(rest[0], len(LAYERS)) <= own, file
