"""A DVC project of its own for an experiment, so that params.yaml and dvc.lock stay as they are."""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from lifesent.errors import LifesentError
from lifesent.storage.atomic import atomic_path
from stages.params import Params
from tools import ROOT

_COPIED = ("dvc.yaml", ".dvcignore", "requirements.txt", "src", "stages", "data/starter")
_PATH_KEYS = ("path", "speed")


@dataclass(frozen=True)
class Workspace:
    """It holds a copy of the code, so edits made while it runs do not reach it."""

    folder: Path
    environment: dict[str, str] = field(default_factory=dict)

    def set_up(self, values: dict[str, Any], dvc_cache: Path) -> None:
        for name in _COPIED:
            source, copy = ROOT / name, self.folder / name
            copy.parent.mkdir(parents=True, exist_ok=True)
            if source.is_dir():
                shutil.rmtree(copy, ignore_errors=True)
                shutil.copytree(source, copy)
            else:
                shutil.copy2(source, copy)
        links = shutil.ignore_patterns("[0-9]*")
        shutil.copytree(ROOT / "data/linked", self.folder / "data/linked", ignore=links, dirs_exist_ok=True)
        # Through JSON, so that YAML anchors are written out.
        YAML().dump(json.loads(json.dumps(values)), self.folder / "params.yaml")
        (self.folder / ".dvc").mkdir(exist_ok=True)
        config = f'[core]\nno_scm = true\nanalytics = false\ncheck_update = false\n[cache]\ndir = "{dvc_cache}"\n'
        (self.folder / ".dvc/config").write_text(config, encoding="utf-8")

    def link_inputs(self, values: Any) -> None:
        """Make each relative path in the parameters lead where it does from the project."""
        for key, value in values.items() if isinstance(values, dict) else ():
            self.link_inputs(value)
            if key in _PATH_KEYS and isinstance(value, str):
                link = self.folder / value
                if (ROOT / value).exists() and not link.exists():
                    link.parent.mkdir(parents=True, exist_ok=True)
                    link.symlink_to(ROOT / value)

    def dvc(self, *arguments: str, **variables: str) -> None:
        shared = {"LIFESENT_CACHE": str(ROOT / ".cache")}
        environment = {**shared, **os.environ, **self.environment, **variables}
        if subprocess.run([sys.executable, "-m", "dvc", *arguments], cwd=self.folder, env=environment).returncode:
            raise LifesentError(f"`dvc {' '.join(arguments)}` failed in {self.folder}. Its message is above.")

    def reproduce(self, params: Params, flags: Sequence[str] = ()) -> None:
        """`dvc repro` with the train stages side by side, as DVC runs one at a time and a network uses one core."""
        cores = params.compute.cores
        threads = max(getattr(params.settings(name), "threads", 1) for name in params.runs)
        together = max(1, min(cores // threads, len(params.runs)))
        self.dvc("repro", *flags, "trace_inputs")

        def train(name: str) -> None:
            self.dvc("--wait-for-lock", "repro", *flags, "-s", f"train@{name}", LIFESENT_WORKERS=str(cores // together))

        with ThreadPoolExecutor(together) as pool:
            list(pool.map(train, params.runs))
        self.dvc("repro", *flags, "-s", "evaluate", "report")


def publish(source: Path, target: Path) -> None:
    """Copy a folder's files over another's. Other experiments' folders inside it stay."""
    for file in sorted(source.rglob("*")):
        copy = target / file.relative_to(source)
        if file.is_file() and not (copy.is_file() and copy.read_bytes() == file.read_bytes()):
            with atomic_path(copy) as partial:
                shutil.copyfile(file, partial)
