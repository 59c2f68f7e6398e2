"""Our results beside the papers', which are in published.toml."""

import tomllib
from importlib.resources import files
from typing import NamedTuple

from lifesent.research.page.experiment_results import ExperimentResults
from lifesent.research.results.pairs import CARRIED
from lifesent.research.results.sheets import Row

PUBLISHED = tomllib.loads((files(__package__) / "published.toml").read_text(encoding="utf-8"))
BLAN_CORPORA = {"amazon20": "Amazon(20)", "snap24": "SNAP(24)", "dsc24-skewed": "SNAP(24)", "starter": "Amazon(20)"}
"""The paper's corpus that each of ours is set beside. The starter only borrows its figures, to show the layout."""
CAMERA_REVIEW = "I bought this camera last month. It works good although a little heavy. Would recommend this."
TSN_CORPUS = "chinese3"
TSN_METHODS = {"nb-chi2": "Bayes", "rnn": "RNN", "tsn": "TSN"}
TSN_MISPRINTED = PUBLISHED["tsn"]["hotel"]["nb-chi2"]
"""The paper gives Bayes these same scores on Hotel and on Food."""
SHORTFALL = 5
"""A score is marked when it is more than this below the paper's."""


class TableLine(NamedTuple):
    """A line of our Table 3."""

    title: str
    method: str
    kind: str
    """The setting of its lifelong columns, or CARRIED."""
    in_paper: bool = True
    has_alone: bool = True

    @property
    def setting(self) -> str:
        return "knowledge" if self.kind == CARRIED else self.kind


class Beside(NamedTuple):
    """One of our results beside the paper's. Either may be missing."""

    ours: Row | None
    theirs: list[float] | None = None
    """Accuracy and F1."""
    f1: str = "f1_negative"
    is_comparable: bool = True

    @property
    def shortfalls(self) -> list[bool]:
        """Whether our accuracy, and our F1, is far below the paper's."""
        if not (self.ours and self.theirs and self.is_comparable):
            return [False, False]
        gaps = (self.theirs[0] - self.ours["accuracy"], self.theirs[1] - self.ours[self.f1])
        return [round(gap, 2) > SHORTFALL for gap in gaps]


def blan_table(results: ExperimentResults) -> list[tuple[TableLine, Beside | None, Beside]]:
    """The lines of Table 3 that were run, each alone and with past domains. One method makes no such table."""
    paper = PUBLISHED["blan"].get(BLAN_CORPORA.get(results.corpus_name))

    def beside(line: TableLine, kind: str) -> Beside:
        theirs = paper[line.method]["alone" if kind == "alone" else "lifelong"] if paper and line.in_paper else None
        return Beside(_main_result(results, line.method, kind), theirs, is_comparable=results.corpus_name != "starter")

    lines = []
    for line in (TableLine(**one) for one in PUBLISHED["table_3"]):
        alone, lifelong = beside(line, "alone") if line.has_alone else None, beside(line, line.kind)
        if lifelong.ours or (alone and alone.ours):
            lines.append((line, alone, lifelong))
    compared = {line.method for line, *_ in lines} & PUBLISHED["blan"]["Amazon(20)"].keys()
    return lines if len(compared) > 1 else []


def tsn_table(results: ExperimentResults) -> dict[str, dict[str, Beside]]:
    """The TSN paper's Table III, by domain and method."""
    runs = {method: results.main.get((method, "alone")) for method in TSN_METHODS}
    if results.corpus_name != TSN_CORPUS or not any(runs.values()):
        return {}
    return {
        domain: {
            method: Beside(results.by_domain.get((runs[method], domain)), theirs, "f1_positive")
            for method, theirs in published.items()
        }
        for name, published in PUBLISHED["tsn"].items()
        for domain in results.domains
        if domain.casefold() == name
    }


def tsn_by_setting(results: ExperimentResults) -> dict[str, dict[str, Beside]]:
    """The same methods on any other corpus, by setting and method."""
    settings = sorted(setting for method, setting in results.main if method == "tsn")
    return {one: {method: Beside(_main_result(results, method, one)) for method in TSN_METHODS} for one in settings}


def _main_result(results: ExperimentResults, method: str, kind: str) -> Row | None:
    """The papers score a domain just after it is learned, so a run that is scored by its last model has no cell."""
    run = results.main.get((method, kind), "")
    is_final = run in results.storage or results.records.get(run, {}).get("scored") == "final"
    return None if is_final else results.means.get(run)
