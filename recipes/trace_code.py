"""Record the code of each other stage, as `stages.traces` does for an experiment."""

from pathlib import Path
from typing import Any

from lifesent.methods.contract import Method
from lifesent.research.corpora.catalogue import PUBLIC_CORPORA
from lifesent.storage.atomic import write_json
from lifesent.storage.checksums import imports_of
from recipes import BUILD
from stages.traces import describe_scripts

CODE = BUILD / "code"
_STAGES = (
    *("reviews", "adapter.pool", "adapter.trials", "adapter.train", "adapter.teach", "linear", "neutral", "heads"),
    *("install", "score", "kinds", "peers", "three_classes", "labels", "by_run"),
    *("topics.encoder", "topics.bridge", "topics.table"),
)
_BY_ADDRESS = {
    "lifesent.methods.table": [Method.addresses[name] for name in ("lifelong-encoder", "three-classes")],
    "lifesent.research.corpora.catalogue": list(PUBLIC_CORPORA.values()),
}
"""What a script that imports one of the name tables takes from it."""


def recipe_code() -> dict[str, dict[str, Any]]:
    code = {}
    for stage in _STAGES:
        scripts = sorted(_scripts_of(f"recipes.{stage}"))
        imported = {module for script in scripts for module in imports_of(script)}
        addresses = [address for table, used in _BY_ADDRESS.items() if table in imported for address in used]
        code[stage] = describe_scripts(scripts, addresses)
    return code


def _scripts_of(module: str) -> set[Path]:
    """The module's file, and those of this folder that it imports."""
    script = Path(__file__).parents[1].joinpath(*module.split("."))
    script = script / "__init__.py" if script.is_dir() else script.with_suffix(".py")
    return {script}.union(*(_scripts_of(name) for name in imports_of(script) if name.startswith("recipes.")))


if __name__ == "__main__":
    for stage, code in recipe_code().items():
        write_json(CODE / f"{stage}.json", code)
