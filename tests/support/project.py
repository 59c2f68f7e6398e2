"""A scratch copy of the project, with a small experiment, driven as a user would drive it."""

import csv
import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from ruamel.yaml import YAML

from lifesent.config import merge
from stages.params import read_yaml

ROOT = Path(__file__).resolve().parents[2]
COPIED = [".dvc/config", ".dvc/.gitignore", ".dvcignore", ".gitignore", "requirements.txt"]
SMALL_NETWORK = {"hidden": 8, "epochs": 2, "learning_rate": 0.02}
SMALL = {
    "vectors": {"dimensions": 8, "epochs": 2},
    "methods": {"blan": SMALL_NETWORK, "tsn": SMALL_NETWORK},
    "evaluation": {"resamples": 100},
    "report": {"examples": 1},
}
RUNS = {
    "nb": {"method": "nb", "setting": "pooled"},
    "blan": {"method": "blan", "setting": "knowledge"},
    "tsn": {"method": "tsn", "setting": "pooled"},
}


def starter_rows():
    with (ROOT / "data/starter/reviews.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file))


def write_rows(path, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(rows)


@dataclass
class Project:
    folder: Path

    @classmethod
    def create(cls, folder, runs=RUNS):
        for name in ("src", "stages", "tools", "recipes", "data/starter"):
            shutil.copytree(ROOT / name, folder / name)
        for name in COPIED:
            (folder / name).parent.mkdir(exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
        project = cls(folder)
        project.write_params({**merge(read_yaml(ROOT / "params.yaml"), SMALL), "runs": runs})
        project.run("python", "-m", "tools", "generate")
        project.run("git", "init", "-q")
        return project

    def copy(self, folder):
        return Project(shutil.copytree(self.folder, folder, symlinks=True))

    @property
    def environment(self):
        hidden = ("LIFESENT_CACHE", "LIFESENT_MIRROR", "NLTK_DATA")
        kept = {name: value for name, value in os.environ.items() if name not in hidden}
        people = {f"GIT_{role}_{key}": "tests" for role in ("AUTHOR", "COMMITTER") for key in ("NAME", "EMAIL")}
        paths = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}", "PYTHONHASHSEED": "1"}
        return {**kept, **people, **paths}

    def run(self, *command, fails=False, inside=".", **variables):
        """The command's output and messages."""
        environment = {**self.environment, **variables}
        done = subprocess.run(command, cwd=self.folder / inside, env=environment, capture_output=True, text=True)
        assert bool(done.returncode) == fails, done.stdout + done.stderr
        return done.stdout + done.stderr

    def stage(self, *arguments, **options):
        return self.run("python", "-m", f"stages.{arguments[0]}", *arguments[1:], **options)

    def repro(self, *targets):
        """The stages that ran."""
        return set(re.findall(r"Running stage '(.+)'", self.run("dvc", "repro", *targets)))

    def commit(self):
        self.run("git", "add", "-A")
        self.run("git", "commit", "-qm", "Results")

    def change(self, **changes):
        self.write_params(merge(read_yaml(self.folder / "params.yaml"), changes))

    def write_params(self, values):
        writer = YAML(typ="safe", pure=True)
        writer.representer.ignore_aliases = lambda value: True
        writer.dump(values, self.folder / "params.yaml")
