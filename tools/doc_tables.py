"""./run docs: refill the docs' tables from metrics/, so that no figure is copied by hand.

A table stands between `<!-- KIND ARGUMENTS -->` and `<!-- end -->`, where KIND names a macro in doc_tables.jinja. The
arguments are words, or else lines.
"""

import json
import re
from argparse import SUPPRESS, ArgumentParser
from collections.abc import Sequence
from functools import cache, reduce
from importlib import import_module
from pathlib import Path
from statistics import mean
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from lifesent.cli.main import VERBS
from lifesent.errors import LifesentError
from lifesent.research.page import papers
from lifesent.research.page.experiment_results import ExperimentResults, group_first
from lifesent.research.results.sheets import Row
from lifesent.research.runs import budget_order
from tools import ROOT

METRICS = ROOT / "metrics"
_BLOCK = re.compile(r"(<!-- (?!end -->)(\w+)((?:(?!-->).)*)-->\n)(?:(?!<!--).)*(<!-- end -->)", re.DOTALL)


def pages() -> list[Path]:
    patterns = ("*.md", "docs/*.md", "benchmarks/README.md", "experiments/*/README.md")
    return [page for pattern in patterns for page in sorted(ROOT.glob(pattern))]


def refilled(page: Path) -> str:
    def fill(match: re.Match[str]) -> str:
        if not hasattr(_macros(), match[2]):
            raise LifesentError(f"{page} asks for the table {match[2]}, which tools/doc_tables.jinja lacks.")
        arguments = match[3].strip().splitlines() if "\n" in match[3] else match[3].split()
        lines = getattr(_macros(), match[2])(*arguments).strip().splitlines()
        if lines[0].startswith("|"):
            lines.insert(1, "| --- " * (lines[0].count("|") - 1) + "|")
        return "\n".join([match[1], *lines, "", match[4]])

    return _BLOCK.sub(fill, page.read_text(encoding="utf-8"))


@cache
def results_in(folder: str) -> ExperimentResults:
    return ExperimentResults(folder.partition("/")[0], METRICS / folder, {})


@cache
def measured(file: str) -> Any:
    return json.loads((METRICS / file).read_bytes())


def filled(line: str, file: str) -> str:
    """The line with a figure from the file for each `{dotted.path:format}`."""

    def figure(match: re.Match[str]) -> str:
        return format(reduce(lambda found, key: found[key], match[1].split("."), measured(file)), match[2])

    return re.sub(r"\{([\w.]+):([^}]*)\}", figure, line)


def matching(rows: Sequence[Row], patterns: Sequence[str]) -> list[Row]:
    """Those whose run, or for a comparison whose "run:baseline", matches one of the patterns. Without any, all."""
    names = (":".join(row[key] for key in ("run", "baseline") if key in row) for row in rows)
    wanted = [pattern for pattern in patterns if pattern] or [".*"]
    return [row for row, name in zip(rows, names, strict=True) if any(re.fullmatch(one, name) for one in wanted)]


def table_3(folders: Sequence[str]) -> list[tuple[papers.TableLine, papers.Beside | None, papers.Beside]]:
    """The lines of the BLAN paper's Table 3, with each cell from the first of the folders that has a result for it."""
    found = [row for folder in folders for row in papers.blan_table(results_in(folder))]
    lines = []
    for title in (line["title"] for line in papers.PUBLISHED["table_3"]):
        if own := [row for row in found if row[0].title == title]:
            alone = next((cell for _, cell, _ in own if cell and cell.ours), own[0][1])
            lifelong = next((cell for *_, cell in own if cell.ours), own[0][2])
            lines.append((own[0][0], alone, lifelong))
    return lines


def command_line() -> tuple[dict[str, Any], dict[tuple[str, ...], list[tuple[str, str]]]]:
    """Each verb's arguments, and each option with its help, by the verbs that take it."""
    arguments = {}
    verbs_of: dict[tuple[str, str], list[str]] = {}
    for verb in VERBS:
        parser = ArgumentParser(add_help=False)
        import_module(f"lifesent.cli.{verb}").add_arguments(parser)
        # argparse has no public way to list a parser's options, or to spell one.
        spelled = parser._get_formatter()._format_args
        actions = [(one, spelled(one, one.dest.upper())) for one in parser._actions if one.help != SUPPRESS]
        arguments[verb] = [value for action, value in actions if not action.option_strings]
        for action, value in actions:
            usage = f"{', '.join(action.option_strings)} {value}".strip()
            verbs_of.setdefault((usage, (action.help or "").replace("%%", "%")), []).append(verb)
    options: dict[tuple[str, ...], list[tuple[str, str]]] = {}
    for option, verbs in verbs_of.items():
        options.setdefault(tuple(verbs), []).append(option)
    return arguments, options


@cache
def _macros() -> Any:
    templates = Environment(
        loader=FileSystemLoader(ROOT / "tools"), undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    templates.filters |= {"spelled": format, "mean": mean, "matching": matching}
    templates.filters |= {"by": group_first, "by_size": lambda budgets: sorted(set(budgets), key=budget_order)}
    used = {function.__name__: function for function in (results_in, measured, filled, table_3, command_line)}
    return templates.get_template("doc_tables.jinja").make_module({"papers": papers, "VERBS": VERBS, **used})


if __name__ == "__main__":
    for page in pages():
        page.write_text(refilled(page), encoding="utf-8")
