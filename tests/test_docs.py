import doctest
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from support.command import ROOT, starter_rows, write_csv
from tools.doc_tables import pages, refilled
from tools.experiments import STARTER, load_experiment
from tools.repro import in_scratch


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


@pytest.mark.parametrize(
    "page", ["README.md", "docs/labelling.md", "docs/report.md", "docs/topics.md", "docs/workspace.md"]
)
def test_the_commands_run_as_written(page, cli):
    rows = [
        (text, label, product, "NZ", "2.1")
        for product in ("cameras", "novels")
        for text, label in starter_rows(product)
    ]
    for name in ("reviews", "labels", "notes", "may", "june"):
        write_csv(Path(f"{name}.csv"), rows, ("text", "label", "product", "country", "version"))
    shutil.copytree(ROOT / "tests/fixtures/format-1/methods/blan", "data/build/starter/runs/blan-pooled/models/pooled")
    commands = re.findall(
        r"^lifesent (.*)", (ROOT / page).read_text(encoding="utf-8").partition("```")[2], re.MULTILINE
    )
    # The encoders are too large to download here, and .ci/check-wheel uses one. A chat model has tests of its own.
    offline = [command for command in commands if not re.search("--accurate|--llm|--answer", command)]
    assert offline
    for command in offline:
        cli(*shlex.split(command, comments=True))


def test_the_analysts_tutorial_runs_and_prints_what_it_quotes(cli):
    """The researcher's is run by stages/test_researchers_day.py."""
    Path("src/lifesent").mkdir(parents=True)
    shutil.copy(ROOT / "src/lifesent/example-reviews.csv", "src/lifesent")
    tutorial = (ROOT / "docs/first-month.md").read_text(encoding="utf-8")
    printed = ""
    for language, block in re.findall(r"```(\w+)\n(.*?)```", tutorial, re.DOTALL):
        for line in block.splitlines():
            if language == "text":
                assert line in printed
            elif line.startswith("lifesent "):
                result = cli(*shlex.split(line)[1:])
                printed += result.out + result.err
            else:
                subprocess.run(["bash", "-c", line], check=True)
        if language == "text":
            printed = ""
    assert Path("report.html").is_file() and Path("version-5.xlsx").is_file()


def test_blan_is_trained_and_its_knowledge_read_as_written(tmp_path, monkeypatch):
    stages = ["download", "preprocess", "fit_bayes", "mine_patterns", "assemble_knowledge", "vectors"]
    in_scratch(tmp_path, load_experiment(STARTER).values)(stages, 1)
    monkeypatch.chdir(tmp_path)
    page = (ROOT / "docs/blan-in-python.md").read_text(encoding="utf-8").replace("\n```", "\n\n```")
    result = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(page, {}, "blan-in-python.md", None, 0))
    assert result.attempted and not result.failed


def test_the_overlay_for_the_papers_set_up_is_valid(tmp_path, monkeypatch):
    (overlay,) = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/pipeline.md").read_text(encoding="utf-8"), re.DOTALL)
    (tmp_path / "snap24.yaml").write_text(overlay)
    for module in ("tools", "tools.experiments"):
        monkeypatch.setattr(f"{module}.EXPERIMENTS", tmp_path)
    params = load_experiment("snap24").params
    assert [params.settings(name).hidden for name in params.runs] == [300, 300]


def test_the_readme_leads_to_every_page_of_the_manual():
    linked = set(re.findall(r"\]\(docs/([\w-]+\.md)", (ROOT / "README.md").read_text(encoding="utf-8")))
    # The pages of methods and of the pipeline lead to these.
    assert {page.name for page in (ROOT / "docs").glob("*.md")} - linked <= {
        "blan-in-python.md",
        "lifelong-linear.md",
        "lifelong-encoder.md",
    }
