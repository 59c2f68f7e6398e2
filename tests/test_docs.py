import re
import shlex
import shutil
from pathlib import Path

import pytest

from lifesent.cli.main import main
from support.command import ROOT, starter_rows, write_csv
from tools.doc_tables import pages, refilled


@pytest.mark.parametrize("page", pages(), ids=lambda page: page.relative_to(ROOT).as_posix())
def test_tables_match_the_committed_metrics(page):
    assert refilled(page) == page.read_text(encoding="utf-8"), "Run ./run docs."


@pytest.mark.parametrize("page", pages(), ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", ["README.md", "docs/command.md", "docs/report.md", "docs/workspace.md"])
def test_the_commands_run_as_written(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = [
        (text, label, product, "NZ", "2.1")
        for product in ("cameras", "novels")
        for text, label in starter_rows(product)
    ]
    for name in ("reviews", "labels", "notes", "may", "june"):
        write_csv(Path(f"{name}.csv"), rows, ("text", "label", "product", "country", "version"))
    shutil.copytree(ROOT / "data/starter", "data/starter")
    shutil.copytree(ROOT / "tests/fixtures/format-1/methods/blan", "data/build/starter/runs/blan-pooled/models/pooled")
    commands = re.findall(
        r"^lifesent (.*)", (ROOT / page).read_text(encoding="utf-8").partition("```")[2], re.MULTILINE
    )
    # The encoders are too large to download here. .ci/check-wheel uses one.
    offline = [command for command in commands if "--accurate" not in command]
    assert len(offline) >= 3
    for command in offline:
        assert main(shlex.split(command, comments=True)) == 0, command
