"""Our results in the shape of the BLAN paper's Table 3."""

from functools import partial

from lifesent.export.html.parts import Cell, Column, Section, Table
from lifesent.research.page import figures
from lifesent.research.page.experiment_results import ExperimentResults
from lifesent.research.page.page_parts import Plot
from lifesent.research.page.papers import beside, main_result, notes_for
from lifesent.research.page.published import AMAZON, BLAN_HIDDEN_SIZE, BLAN_TABLE, SNAP, TABLE_3_LINES, Score
from lifesent.research.results.pairs import CARRIED
from lifesent.research.results.sheets import Row

PAPERS_CORPUS = {"amazon20": AMAZON, "snap24": SNAP, "dsc24-skewed": SNAP, "starter": AMAZON}
_HALVES = ("Alone", "With past domains")
_READINGS_NOTE = (
    "The paper does not say how BLAN's network starts on a new domain. With fresh weights, only counts come from the "
    "past. With carried weights, it has first learned each past domain in turn."
)


def blan_section(findings: ExperimentResults) -> Section | None:
    if len({method for method, kind in findings.main if main_result(findings, method, kind)} & BLAN_TABLE.keys()) < 2:
        return None
    paper = PAPERS_CORPUS.get(findings.corpus_name)
    # The starter only borrows the paper's figures to show the layout.
    comparable = paper is not None and findings.corpus_name != "starter"
    titles = ["Acc.", "paper", "F1", "paper", "Folds"] if paper else ["Acc.", "F1", "Folds"]
    rows: list[list[Cell]] = []
    plotted: dict[str, dict[str, tuple[float | None, float]]] = {half: {} for half in _HALVES}
    for line in TABLE_3_LINES:
        alone = main_result(findings, line.method, "alone") if line.has_alone else None
        results = [alone, main_result(findings, line.method, line.kind)]
        if not any(results):
            continue
        cells = [Cell(line.title), Cell(line.setting, "quiet"), _sizes(results)]
        for half, kind, result in zip(_HALVES, ("alone", line.kind), results, strict=True):
            theirs = line.published(paper, kind) if paper else None
            if kind == "alone" and not line.has_alone:
                cells += [Cell("")] * len(titles)
                continue
            cells += _scores(result, theirs, has_paper=bool(paper), mark=comparable)
            if theirs:
                plotted[half][line.title] = (result["f1_negative"] if result else None, theirs.f1)
        rows.append(cells)
    columns = [Column("Method", numeric=False), Column("Past as", numeric=False, optional=True)]
    columns += [Column("H", optional=True)]
    # A phone has room for F1 and the paper's, or else for both of our scores.
    on_a_phone = (2, 3) if paper else (0, 1)
    for half in _HALVES:
        columns += [Column(title, half, optional=place not in on_a_phone) for place, title in enumerate(titles)]
    caption = f"Accuracy and F1 of the negative class on {findings.corpus_name}, mean over domains"
    caption += f", beside the BLAN paper's Table 3 for {paper}." if paper else "."
    notes = [f"H is the network's hidden size; the paper's is {BLAN_HIDDEN_SIZE}."]
    if {("blan", "knowledge"), ("blan", CARRIED)} & findings.main.keys():
        notes.append(_READINGS_NOTE)
    parts: list[Table | Plot] = [Table("blan-table-3", caption, columns, rows, [*notes, *notes_for(findings, rows)])]
    if comparable:
        parts.append(Plot("blan-table-3", "The F1 columns of the table.", partial(figures.paper_figure, plotted)))
    introduction = (
        "Each domain is the new one in turn. A method gets the other domains either as stored counts and weights "
        "(knowledge) or as training text (pooled), as in the BLAN paper."
    )
    if paper:
        introduction += " The paper's test reviews are not ours, and F1 moves by points from one test set to another."
    return Section("blan", "Each method alone and with past domains", introduction, parts)


def _scores(result: Row | None, theirs: Score | None, *, has_paper: bool, mark: bool) -> list[Cell]:
    cells = beside(result, "f1_negative", theirs, mark=mark)
    if has_paper and theirs is None:
        accuracy, f1 = cells
        cells = [accuracy, Cell(""), f1, Cell("")]
    return [*cells, Cell(str(result["folds"]) if result else "", "quiet")]


def _sizes(results: list[Row | None]) -> Cell:
    sizes = (str(result["hidden_size"]) for result in results if result and result["hidden_size"])
    return Cell(" / ".join(dict.fromkeys(sizes)), "quiet")
