import pytest

from support.command import starter_rows, write_csv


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
