"""One page that opens offline, with its images and tables as files beside it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from jinja2 import Environment
from markupsafe import Markup
from matplotlib.figure import Figure

from lifesent.corpus.tables import CorpusFolder
from lifesent.export.html.parts import Page, Section
from lifesent.export.html.rendering import new_environment, render_file
from lifesent.knowledge.knowledge_base import KnowledgeBase
from lifesent.research.page import figures, notes, papers, sections
from lifesent.research.page.attention import attention_examples
from lifesent.research.page.drawing import as_svg
from lifesent.research.page.experiment_results import ExperimentResults
from lifesent.research.page.settings import ReportSettings
from lifesent.research.page.standings import standings_of
from lifesent.research.page.tables import FILTERS, Tables
from lifesent.research.results.pairs import EvaluationSettings
from lifesent.text.tokenizer import Tokenizer


def build_report(
    results: ExperimentResults,
    corpus: CorpusFolder,
    knowledge: KnowledgeBase,
    tokenizer: Tokenizer,
    evaluation: EvaluationSettings,
    settings: ReportSettings,
    out: Path,
) -> None:
    """Write `index.html`, `images/` and `tables/`. The page quotes reviews."""
    for folder in ("images", "tables"):
        (out / folder).mkdir(parents=True, exist_ok=True)
    standings = standings_of(results, corpus, evaluation)
    # A section is templates/NAME.html, which is given this as `found`. If nothing was found, it is left out.
    found_by_section = {
        "results": standings,
        "methods": notes.in_use(results),
        "comparisons": sections.comparisons(results),
        "transfer": sections.transfer(results),
        "storage": sections.storage(results),
        "blan": papers.blan_table(results),
        "tsn": papers.tsn_table(results) or papers.tsn_by_setting(results),
        "ablations": sections.ablations(results),
        "gains": sections.gains(results),
        "curves": sections.curves(results),
        "reliability": sections.reliability(results),
        "speed": sections.timed_models(settings.speed),
        "knowledge": sections.strongest_words(knowledge, corpus, tokenizer),
        "attention": attention_examples(results, corpus, settings, out / "images"),
        "corpus": results.domains,
    }
    templates = _templates(results, settings, out)
    shown = []
    for name, found in found_by_section.items():
        if found:
            section = templates.get_template(f"{name}.html").make_module({"found": found})
            shown.append(Section(name, vars(section)["title"], "", [Markup(section)]))
    opening = Markup(templates.get_template("opening.html").render(found=standings))
    page = Page(results.corpus_name, "lifesent experiment", [opening], shown)
    (out / "index.html").write_bytes(render_file(page, own_style=templates.get_template("experiment.css").render()))


def _templates(results: ExperimentResults, settings: ReportSettings, out: Path) -> Environment:
    def draw(name: str, figure_of: Callable[..., Figure], *values: object) -> tuple[str, str]:
        wide, narrow = (partial(figure_of, *values, narrow=narrow) for narrow in (False, True))
        return as_svg(wide, name, out / "images"), as_svg(narrow, f"{name}-narrow")

    templates = new_environment("lifesent.research.page")
    tables = Tables(templates, out / "tables")
    templates.filters |= FILTERS | {"paired": sections.paired}
    templates.globals |= {"table": tables.table, "cell": tables.cell, "note": tables.note, "draw": draw}
    templates.globals |= {"results": results, "lead": results.lead_metric, "settings": settings}
    templates.globals |= {"figures": figures, "notes": notes, "papers": papers, "titles": figures.METRIC_TITLES}
    return templates
