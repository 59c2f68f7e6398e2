"""Our results beside the papers' own tables."""

from lifesent.evaluation.sheets import Row
from lifesent.report import figures, published
from lifesent.report.findings import Findings, group
from lifesent.report.page import EXTRA_TEXT_NOTE, METRIC_TITLES, Cell, Column, Plot, Section, Table, number, signed
from lifesent.report.published import AMAZON, BLAN_TABLE, SNAP, TSN_METHODS, TSN_TABLE, Score

SHORTFALL = 5
"""A cell is marked when its F1 is more than this below the paper's."""

TSN_CORPUS = "chinese3"
CAVEATS = {
    "starter": "The starter corpus is small, model-written and model-labelled. It shows the workflow and supports no "
    "claim about any method.",
    "snap24": "This is our own sample of the 24 SNAP categories, not the BLAN paper's.",
    "dsc24-skewed": "dsc24-skewed is a stand-in for SNAP(24): other reviews of the same 24 categories, with negatives "
    "thinned to the BLAN paper's rates.",
    TSN_CORPUS: "Hotel, Food and Car are public stand-ins for the TSN paper's three data sets, so compare the order of "
    "the methods rather than the scores.",
}
_BESIDE = {"amazon20": AMAZON, "snap24": SNAP, "dsc24-skewed": SNAP, "starter": AMAZON}
_SHORTFALL_NOTE = f"† More than {SHORTFALL} F1 points below the paper."


def blan_section(findings: Findings) -> Section | None:
    if len({method for method, _ in findings.main} & BLAN_TABLE.keys()) < 2:
        return None
    paper = _BESIDE.get(findings.corpus_name)
    # The starter only borrows the paper's figures to show the layout.
    comparable = paper is not None and findings.corpus_name != "starter"
    rows: list[list[Cell]] = []
    plotted: dict[str, dict[str, tuple[float | None, float]]] = {"Non-lifelong": {}, "Lifelong": {}}
    for method, entry in BLAN_TABLE.items():
        results = [_main_result(findings, method, setting) for setting in ("alone", entry.lifelong_setting)]
        cells = [Cell(entry.title), Cell(entry.lifelong_setting, "quiet"), _sizes(results)]
        for lifelong, (column, result) in enumerate(zip(plotted, results, strict=True)):
            theirs = entry.score(paper, lifelong=bool(lifelong)) if paper else None
            cells += [*_beside(result, "f1_negative", theirs, mark=comparable), _folds(result)]
            if theirs:
                plotted[column][entry.title] = (result["f1_negative"] if result else None, theirs.f1)
        if paper or any(results):
            rows.append(cells)
    titles = ["Acc.", "paper", "F1", "paper", "Folds"] if paper else ["Acc.", "F1", "Folds"]
    if variant := _main_result(findings, "blan", "pooled"):
        accuracy, f1 = _beside(variant, "f1_negative", None, mark=False)
        scores = [accuracy, Cell(""), f1, Cell("")] if paper else [accuracy, f1]
        start = [Cell("BLAN, our variant"), Cell("pooled", "quiet"), _sizes([variant])]
        rows.append([*start, *[Cell("")] * len(titles), *scores, _folds(variant)])
    columns = [Column("Method", numeric=False), Column("Past as", numeric=False), Column("H")]
    columns += [Column(title, column) for column in plotted for title in titles]
    caption = f"Accuracy and F1 of the negative class on {findings.corpus_name}, mean over domains"
    caption += f", beside the paper's on {paper}." if paper else "."
    notes = [f"H is the network's hidden size; the paper's is {published.BLAN_HIDDEN_SIZE}.", *_notes(findings, rows)]
    parts: list[Table | Plot] = [Table("blan-table-3", caption, columns, rows, notes)]
    if comparable:
        parts.append(Plot("blan-table-3", "The F1 columns of the table.", figures.paper_figure(plotted)))
    introduction = (
        "Each domain is the target in turn. In the lifelong columns a method gets the other domains either as stored "
        "counts and weights (knowledge) or as training text (pooled), as in the paper. The paper's test split is not "
        "ours, and F1 moves by points between splits: the paired comparisons say which gaps are real."
    )
    return Section("blan", "BLAN's Table 3", introduction, parts)


def tsn_section(findings: Findings) -> Section | None:
    runs = {method: findings.main.get((method, "alone")) for method in TSN_METHODS}
    domains = [domain for domain in findings.domains if domain.casefold() in TSN_TABLE]
    if findings.corpus_name != TSN_CORPUS or not domains or not any(runs.values()):
        return None
    rows = []
    for domain in domains:
        rows.append([Cell(domain)])
        for method, run in runs.items():
            theirs = TSN_TABLE[domain.casefold()][method]
            rows[-1] += _beside(findings.results.get((run, domain)), "f1_positive", theirs, mark=True)
    columns = [Column("Domain", numeric=False)]
    columns += [Column(title, name) for name in TSN_METHODS.values() for title in ("Acc.", "paper", "F1", "paper")]
    sizes = [(TSN_METHODS[method], findings.means[run]["hidden_size"]) for method, run in runs.items() if run]
    notes = [f"{name} has a hidden size of {size}." for name, size in sizes if size]
    notes += ["The paper's Bayes scores for Hotel and Food are identical, probably a misprint."]
    caption = "Accuracy and F1 of the positive class, beside the paper's."
    parts = [Table("tsn-table-3", caption, columns, rows, [*notes, *_notes(findings, rows)]), *_tsn_gains(findings)]
    introduction = "Each domain is learned alone. Bayes is the teacher, TSN its student, and RNN has no teacher."
    return Section("tsn", "TSN's Table III", introduction, parts)


def _tsn_gains(findings: Findings) -> list[Table]:
    gains = [row for row in findings.gains if row["run"] == findings.main.get(("tsn", "alone"))]
    if not gains:
        return []
    metrics = ("accuracy", "f1_positive")
    rows = [
        [Cell(domain), Cell(row["baseline"]), *(_with_margin(row[key], row[f"{key}_margin"]) for key in metrics)]
        for domain, members in group(gains, "domain").items()
        for row in members
    ]
    columns = [Column("Domain", numeric=False), Column("TSN against", numeric=False)]
    columns += [Column(METRIC_TITLES[metric]) for metric in metrics]
    notes = ["Bold where the paired interval excludes zero, without correction for multiple comparisons."]
    return [Table("tsn-gains", "What TSN gains in each domain.", columns, rows, notes)]


def _with_margin(gain: float, margin: float) -> Cell:
    return Cell(f"{signed(gain)} ± {number(margin)}", "" if abs(gain) <= margin else "good" if gain > 0 else "bad")


def _main_result(findings: Findings, method: str, setting: str) -> Row | None:
    return findings.means.get(findings.main.get((method, setting), ""))


def _beside(result: Row | None, f1: str, theirs: Score | None, *, mark: bool) -> list[Cell]:
    """Accuracy and F1, each followed by the paper's if it has one."""
    if result is None:
        ours = [Cell("not run", "quiet")] * 2
    else:
        short = mark and theirs is not None and round(theirs.f1 - result[f1], 2) > SHORTFALL
        marks = "†" * short + "‡" * (result["extra_text"] == "yes")
        ours = [Cell(number(result["accuracy"])), Cell(f"{marks} {number(result[f1])}".strip(), "bad" if short else "")]
    if theirs is None:
        return ours
    return [ours[0], Cell(number(theirs.accuracy), "quiet"), ours[1], Cell(number(theirs.f1), "quiet")]


def _folds(result: Row | None) -> Cell:
    return Cell(str(result["folds"]) if result else "", "quiet")


def _sizes(results: list[Row | None]) -> Cell:
    sizes = (str(result["hidden_size"]) for result in results if result and result["hidden_size"])
    return Cell(" / ".join(dict.fromkeys(sizes)), "quiet")


def _notes(findings: Findings, rows: list[list[Cell]]) -> list[str]:
    """The marks in use, and the corpus's caveat, which has to travel with a table that is copied elsewhere."""
    shown = "".join(cell.text for row in rows for cell in row)
    notes = [note for note in (_SHORTFALL_NOTE, EXTRA_TEXT_NOTE) if note[0] in shown]
    return [*notes, CAVEATS[findings.corpus_name]] if findings.corpus_name in CAVEATS else notes
