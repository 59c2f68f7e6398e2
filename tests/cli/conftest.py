import pytest

from lifesent.cli.main import main
from support.command import Result, starter_rows, write_csv


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Runs the command in an empty folder, and checks its exit status."""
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
def cameras(tmp_path):
    return write_csv(tmp_path / "cameras.csv", starter_rows("cameras"))


@pytest.fixture
def novels(tmp_path):
    return write_csv(tmp_path / "novels.csv", starter_rows("novels"))


@pytest.fixture
def taught(cli, cameras, tmp_path):
    """A small model that has learned cameras."""
    cli("learn", cameras, "--model", "model", "--domain", "cameras", "--from-scratch")
    return tmp_path / "model"
