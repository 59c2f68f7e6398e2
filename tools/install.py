"""Fills ./run's environment from a requirements file. It runs first, so it uses the standard library alone."""

import hashlib
import os
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

from tools import ROOT

CPU_INDEX = "https://download.pytorch.org/whl/cpu"
VENV = Path(sys.prefix)
PACKAGES = Path(sysconfig.get_path("purelib"))
_OWN_INDEX = re.compile(r"^(global|install|:env:)\.(index-url|no-index)=", re.MULTILINE)
_OLDEST_MACOS = 14


def install(requirements: str) -> None:
    build = os.environ.get("LIFESENT_TORCH", "")
    if build not in ("", "cpu", "cuda"):
        sys.exit(f"error: LIFESENT_TORCH is {build!r}. Set it to cpu or cuda, or unset it.")
    sources = [(ROOT / name).read_bytes() for name in ("pyproject.toml", "requirements.txt", requirements)]
    wanted = hashlib.sha256(b"".join([bytes(ROOT), build.encode(), *sources])).hexdigest()
    stamp = VENV / f"installed-{requirements}"
    if stamp.is_file() and stamp.read_text() == wanted:
        return
    _require_supported_machine()
    _say(f"Installing {requirements} into .venv. The first time, this downloads about 400 MB, plus PyTorch.")
    _mend_interrupted_install()
    # Elsewhere, PyTorch's usual build is the one for CPUs.
    if platform.system() == "Linux":
        _choose_torch(build)
    _require_pip("install", "--requirement", requirements)
    _require_pip("install", "--quiet", "--no-deps", "--editable", ".")
    stamp.write_text(wanted)


def _require_supported_machine() -> None:
    if platform.system() != "Darwin":
        return
    if platform.machine() != "arm64" or int(platform.mac_ver()[0].partition(".")[0]) < _OLDEST_MACOS:
        sys.exit(
            f"error: On a Mac, the pinned PyTorch needs macOS {_OLDEST_MACOS} and a Python for Apple silicon. "
            "Run the pipeline in a Linux container. The lifesent command needs no PyTorch: pip install ."
        )


def _mend_interrupted_install() -> None:
    # pip writes INSTALLER after a package's files, but takes the package for whole as soon as this folder exists.
    for record in PACKAGES.glob("*.dist-info"):
        if not (record / "INSTALLER").exists():
            shutil.rmtree(record)
    if not any(PACKAGES.glob("pip-*.dist-info")):
        subprocess.run([sys.executable, "-m", "ensurepip"], stdout=sys.stderr, check=True)


def _choose_torch(build: str) -> None:
    """Install the CPU build, or leave the CUDA one to the requirements file, whose pin fits both."""
    (pin,) = re.findall(r"^torch==(\S+)", (ROOT / "requirements.txt").read_text(encoding="utf-8"), re.MULTILINE)
    present = next((found.version for found in metadata.distributions(name="torch", path=[str(PACKAGES)])), "")
    if present.partition("+")[0] == pin and build in ("", _build_of(present)):
        return
    # If the change is interrupted, no stamp may vouch for the environment.
    for stamp in VENV.glob("installed-*"):
        stamp.unlink()
    wanted = build or (_build_of(present) if present else "cuda" if _has_card() else "cpu")
    if wanted == "cpu" and _install_cpu_build(f"torch=={pin}+cpu", asked=bool(build)):
        return
    if wanted == "cuda" and _build_of(present) == "cpu":
        _require_pip("uninstall", "--yes", "torch")
    _say("Taking PyTorch's usual build, which comes with CUDA: 2.7 GB.")


def _build_of(version: str) -> str:
    return "cpu" if version.endswith("+cpu") else "cuda"


def _has_card() -> bool:
    lister = shutil.which("nvidia-smi")
    return lister is not None and subprocess.run([lister, "--list-gpus"], capture_output=True).returncode == 0


def _install_cpu_build(requirement: str, asked: bool) -> bool:
    _say("Looking for PyTorch's CPU build: 190 MB. LIFESENT_TORCH=cuda asks for the one for GPUs.")
    attempt = ("install", "--no-deps", requirement)
    # Most indexes lack it, and pip's complaint would look like a failure.
    if _pip(*attempt, stderr=subprocess.DEVNULL):
        return True
    if not asked and _OWN_INDEX.search(_pip_settings()):
        _say(f"Your own pip index did not give it. LIFESENT_TORCH=cpu would also ask {CPU_INDEX}.")
        return False
    if _pip(*attempt, "--index-url", CPU_INDEX, "--retries", "1", "--timeout", "10"):
        return True
    _say(f"The CPU build could not be installed from {CPU_INDEX}.")
    return False


def _pip(*arguments: str, stderr: int | None = None) -> bool:
    """Its progress goes to standard error, which leaves standard output to results."""
    command = [sys.executable, "-m", "pip", "--disable-pip-version-check", *arguments]
    return subprocess.run(command, cwd=ROOT, stdout=sys.stderr, stderr=stderr).returncode == 0


def _pip_settings() -> str:
    return subprocess.run([sys.executable, "-m", "pip", "config", "list"], capture_output=True, text=True).stdout


def _require_pip(*arguments: str) -> None:
    if not _pip(*arguments):
        sys.exit(f"error: `pip {' '.join(arguments)}` failed. Its message is above. Mend that and run again.")


def _say(message: str) -> None:
    print(message, file=sys.stderr)


if __name__ == "__main__":
    if sys.prefix == sys.base_prefix:
        sys.exit("error: This changes the environment that it runs in. Start it with ./run.")
    try:
        install(sys.argv[1])
    except KeyboardInterrupt:
        sys.exit(130)
