"""Whatever a verb writes of reviews is for its owner alone, whatever the umask allows."""

import pytest


@pytest.mark.parametrize(
    "command",
    [
        "predict -o out/rows.csv",
        "predict -o out/rows.xlsx",
        "explain -o out/why.html",
        "report -o out/report.html --save-tables out/tables --save-topics out/topics.txt",
    ],
)
def test_new_output_is_private(cli, cameras, tmp_path, open_umask, command):
    verb, *options = command.split()
    cli(verb, cameras, *options)
    written = [tmp_path / "out", *(tmp_path / "out").rglob("*")]
    assert len(written) > 1 and [path for path in written if path.stat().st_mode & 0o077] == []
