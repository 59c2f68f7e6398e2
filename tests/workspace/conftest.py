from pathlib import Path

import pytest

from support.command import write_csv
from support.workspaces import WITH_IDS


@pytest.fixture
def add(cli):
    """Adds some rows to the workspace `kept`, and gives how many were new, edited, known and repeated."""

    def run(name, rows, header=WITH_IDS, *flags):
        added = cli("add", write_csv(Path(name), rows, header), "--to", "kept", "--json", *flags).json
        return [added[key] for key in ("new", "edited", "known", "repeated")]

    return run
