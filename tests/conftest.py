import os
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]

# Tests run side by side, so each keeps to one core.
for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "LIFESENT_WORKERS"):
    os.environ.setdefault(variable, "1")
os.environ["DVC_NO_ANALYTICS"] = "1"


@pytest.fixture(scope="session")
def mirror():
    """The folder of public corpora."""
    folder = os.environ.get("LIFESENT_MIRROR")
    if not folder or not Path(folder).is_dir():
        pytest.skip("LIFESENT_MIRROR does not name a folder of the public corpora")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def shared(mirror):
    """The folder that holds the mirror, and beside it the other folders that docs/corpora.md lists."""
    if not (mirror.parent / "reference").is_dir():
        pytest.skip("the reference files are not beside LIFESENT_MIRROR")
    return mirror.parent


@pytest.fixture(autouse=True)
def private_cache(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("LIFESENT_CACHE", str(tmp_path_factory.mktemp("cache")))


@pytest.fixture(scope="module")
def browser():
    """Chromium, for the helpers in support/pages.py."""
    from tools.browser import find_browser, open_browser

    if not find_browser():
        pytest.skip("neither Chromium nor Chrome is on PATH")
    with open_browser() as browser:
        yield browser


@pytest.fixture
def open_umask():
    """A new file is open to everybody, unless the code says otherwise."""
    earlier = os.umask(0)
    yield
    os.umask(earlier)


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Runs the command in an empty folder, and checks its exit status."""
    from lifesent.cli.main import main
    from support.command import Result

    monkeypatch.chdir(tmp_path)

    def run(*arguments, status=0):
        try:
            code = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            code = stop.code
        result = Result(code, *capsys.readouterr())
        assert code == status, result.err
        return result

    return run


@pytest.fixture
def chat(monkeypatch):
    """A stand-in on loopback, at which the environment points any chat model."""
    from support.chat_server import chat_serving

    with chat_serving(monkeypatch) as server:
        yield server
