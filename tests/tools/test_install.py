"""./run's set-up, with a made-up Python and pip."""

import os
import platform
import shutil
import subprocess

import pytest

from support.project import ROOT
from tools import install

PIN = next(line for line in (ROOT / "requirements.txt").read_text().splitlines() if line.startswith("torch=="))
VERSION = PIN.removeprefix("torch==")
FAKE_PYTHON = """#!/usr/bin/env bash
echo "$0 $*" >>calls
if [ "$2" = venv ]; then
    rm -rf .venv && mkdir -p ".venv/$PROGRAMS" && cp "$0" ".venv/$PROGRAMS/python" && touch ".venv/$PROGRAMS/activate"
fi
"""


class Machine:
    """Linux without a card, on which only PyTorch's own index has the CPU build."""

    def __init__(self, folder):
        self.folder, self.card, self.settings, self.failing, self.steps = folder, False, "", {"own index"}, []
        self.add("pip", "25.0")

    def add(self, name, version, whole=True):
        record = self.folder / f"{name}-{version}.dist-info"
        record.mkdir()
        (record / "METADATA").write_text(f"Name: {name}\nVersion: {version}\n")
        if whole:
            (record / "INSTALLER").touch()
        return record

    def pip(self, *arguments, **_):
        names = {
            install.CPU_INDEX: "PyTorch's index",
            f"{PIN}+cpu": "own index",
            "uninstall": "uninstall",
            "--requirement": "pins",
            "--editable": "project",
        }
        self.steps.append(next(name for word, name in names.items() if word in arguments))
        return self.steps[-1] not in self.failing

    def run(self, requirements="requirements.txt"):
        self.steps.clear()
        install.install(requirements)
        return self.steps


@pytest.fixture
def machine(tmp_path, monkeypatch):
    machine = Machine(tmp_path)
    fakes = {"_pip": machine.pip, "_has_card": lambda: machine.card, "_pip_settings": lambda: machine.settings}
    for name, value in {"VENV": tmp_path, "PACKAGES": tmp_path, **fakes}.items():
        monkeypatch.setattr(install, name, value)
    monkeypatch.setattr(platform, "system", lambda: "Linux")
    monkeypatch.delenv("LIFESENT_TORCH", raising=False)
    return machine


@pytest.mark.parametrize(
    ("asked", "facts", "steps", "said"),
    [
        ("", {}, ["own index", "PyTorch's index"], "190 MB"),
        ("", {"failing": set()}, ["own index"], "190 MB"),
        ("", {"failing": {"own index", "PyTorch's index"}}, ["own index", "PyTorch's index"], "2.7 GB"),
        ("", {"settings": "global.index-url='file:///wheels'"}, ["own index"], "2.7 GB"),
        ("", {"settings": "global.extra-index-url='file:///wheels'"}, ["own index", "PyTorch's index"], "190 MB"),
        ("cpu", {"settings": ":env:.index-url='file:///wheels'"}, ["own index", "PyTorch's index"], "190 MB"),
        ("", {"card": True}, [], "2.7 GB"),
        ("cpu", {"card": True}, ["own index", "PyTorch's index"], "190 MB"),
        ("cuda", {}, [], "2.7 GB"),
    ],
)
def test_the_build_of_pytorch_and_its_size(machine, monkeypatch, capsys, asked, facts, steps, said):
    monkeypatch.setenv("LIFESENT_TORCH", asked)
    vars(machine).update(facts)
    assert machine.run() == [*steps, "pins", "project"]
    assert said in capsys.readouterr().err.splitlines()[-1]


def test_an_installed_build_stays_until_the_other_is_asked_for(machine, monkeypatch):
    machine.add("torch", f"{VERSION}+cpu")
    machine.card = True
    assert machine.run() == ["pins", "project"]
    assert machine.run("requirements-dev.txt") == ["pins", "project"]
    assert machine.run() == []
    monkeypatch.setenv("LIFESENT_TORCH", "cuda")
    assert machine.run() == ["uninstall", "pins", "project"]


def test_an_interrupted_install_is_done_again_with_its_half_written_package(machine):
    machine.failing = {"pins"}
    with pytest.raises(SystemExit, match=r"requirements\.txt` failed"):
        machine.run()
    whole, half = machine.add("six", "1.0"), machine.add("numpy", "2.0", whole=False)
    machine.failing = set()
    assert "pins" in machine.run()
    assert whole.exists() and not half.exists()


@pytest.mark.parametrize(("processor", "release"), [("x86_64", "15.1"), ("arm64", "13.6")])
def test_a_mac_without_a_build_is_told_before_any_download(machine, monkeypatch, processor, release):
    for name, answer in {"system": "Darwin", "machine": processor, "mac_ver": (release,)}.items():
        monkeypatch.setattr(platform, name, lambda answer=answer: answer)
    with pytest.raises(SystemExit, match="Apple silicon"):
        machine.run()
    assert machine.steps == []


@pytest.mark.parametrize("programs", ["bin", "Scripts"])
def test_run_makes_a_half_made_environment_again_and_keeps_a_whole_one(tmp_path, programs):
    shutil.copy(ROOT / "run", tmp_path)
    (tmp_path / ".git").mkdir()
    python = tmp_path / "my python"
    python.write_text(FAKE_PYTHON)
    python.chmod(0o755)
    (tmp_path / ".venv" / programs).mkdir(parents=True)
    shutil.copy(python, tmp_path / ".venv" / programs / "python")
    for _ in range(2):
        variables = {**os.environ, "PYTHON": str(python), "PROGRAMS": programs}
        subprocess.run(["bash", "run", "lint"], cwd=tmp_path, env=variables, check=True)
    own = f"{tmp_path}/.venv/{programs}/python -m"
    usual = [f"{own} tools.install requirements-dev.txt", f"{own} tools lint"]
    assert (tmp_path / "calls").read_text().splitlines()[1:] == [f"{python} -m venv --clear .venv", *usual, *usual]
