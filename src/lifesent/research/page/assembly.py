"""One page that opens offline, with its images and tables as files beside it."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from lifesent.corpus.tables import CorpusFolder
from lifesent.export.html.parts import Folded, Table
from lifesent.export.html.rendering import render_page
from lifesent.knowledge.knowledge_base import KnowledgeBase
from lifesent.research.page import (
    attention_section,
    blan_table,
    comparisons,
    forgetting,
    learning,
    overview,
    papers,
    tsn_tables,
)
from lifesent.research.page.drawing import figure_element, save_figure
from lifesent.research.page.experiment_results import ExperimentResults
from lifesent.research.page.knowledge_section import knowledge_section
from lifesent.research.page.markup import to_latex, to_markdown
from lifesent.research.page.method_notes import methods_section
from lifesent.research.page.page_parts import Plot
from lifesent.research.page.page_settings import ReportSettings
from lifesent.research.page.standings import opening, standings_of
from lifesent.research.page.storage_section import storage_section
from lifesent.research.results.evaluation_settings import EvaluationSettings
from lifesent.storage.atomic import atomic_path
from lifesent.text.tokenizer import Tokenizer


def build_report(
    corpus_name: str,
    metrics: Path,
    runs: Mapping[str, Path],
    corpus: CorpusFolder,
    settings: ReportSettings,
    out: Path,
    knowledge: KnowledgeBase | None = None,
    tokenizer: Tokenizer | None = None,
    evaluation: EvaluationSettings | None = None,
) -> None:
    """Write `index.html`, `images/` and `tables/` from what `evaluate` left in `metrics`. The page quotes reviews."""
    findings = ExperimentResults(corpus_name, metrics, runs)
    for folder in ("images", "tables"):
        (out / folder).mkdir(parents=True, exist_ok=True)
    standings = standings_of(findings, evaluation or EvaluationSettings())
    candidates = [
        overview.results_section(findings, standings),
        methods_section(findings),
        comparisons.comparisons_section(findings),
        forgetting.transfer_section(findings),
        storage_section(findings),
        blan_table.blan_section(findings),
        tsn_tables.tsn_section(findings),
        comparisons.ablations_section(findings),
        comparisons.gains_section(findings),
        learning.curves_section(findings),
        overview.reliability_section(findings),
        overview.speed_section(settings.speed),
        knowledge_section(knowledge, corpus, tokenizer or Tokenizer()) if knowledge else None,
        attention_section.attention_section(findings, corpus, settings, out / "images"),
        overview.corpus_section(findings),
    ]
    sections = [section for section in candidates if section is not None]
    drawings = {}
    for part in _unfolded(part for section in sections for part in section.parts):
        if isinstance(part, Plot):
            drawings[part.name] = save_figure(part.draw(False), out / "images" / part.name)
            drawings[f"{part.name}-narrow"] = figure_element(part.draw(True), f"{part.name}-narrow")
        elif isinstance(part, Table):
            _write(out / "tables" / f"{part.name}.md", to_markdown(part))
            _write(out / "tables" / f"{part.name}.tex", to_latex(part))
    page = render_page(
        title=corpus_name,
        kicker="lifesent experiment",
        summary=opening(findings, standings),
        sections=sections,
        caveat=papers.CAVEATS.get(corpus_name),
        drawings=drawings,
    )
    _write(out / "index.html", page.decode())


def _unfolded(parts: Iterable[object]) -> Iterator[object]:
    for part in parts:
        yield from _unfolded(part.parts) if isinstance(part, Folded) else [part]


def _write(path: Path, text: str) -> None:
    with atomic_path(path) as partial:
        partial.write_text(text, encoding="utf-8", newline="\n")
