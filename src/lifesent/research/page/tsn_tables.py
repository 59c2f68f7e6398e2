"""TSN beside its teacher and the network without one: the paper's Table III, or the same on any other corpus."""

from lifesent.export.html.parts import Cell, Column, Section, Table
from lifesent.research.page.comparisons import paired_table
from lifesent.research.page.experiment_results import ExperimentResults, group
from lifesent.research.page.page_parts import METRIC_TITLES, number, signed
from lifesent.research.page.papers import TSN_CORPUS, beside, main_result, notes_for
from lifesent.research.page.published import TSN_METHODS, TSN_TABLE

_TITLE = "Whether a teacher helps a network"
_ROLES = "Naive Bayes is the teacher, TSN the network that it teaches, and RNN a like network with no teacher."


def tsn_section(findings: ExperimentResults) -> Section | None:
    return _beside_the_paper(findings) or _by_setting(findings)


def _by_setting(findings: ExperimentResults) -> Section | None:
    students = {setting: run for (method, setting), run in sorted(findings.main.items()) if method == "tsn"}
    if not students:
        return None
    rows = []
    for setting in students:
        rows.append([Cell(setting)])
        for method in TSN_METHODS:
            result = main_result(findings, method, setting)
            rows[-1] += beside(result, "f1_negative", None, mark=False)
            rows[-1].append(Cell(str(result["folds"]) if result else "", "quiet"))
    columns = [Column("Setting", numeric=False)]
    columns += [
        Column(title, name, optional=title == "Folds")
        for name in TSN_METHODS.values()
        for title in ("Acc.", "F1", "Folds")
    ]
    caption = "Accuracy and F1 of the negative class, mean over domains."
    tables = [Table("tsn", caption, columns, rows, notes_for(findings, rows))]
    if pairs := [row for row in findings.comparisons if row["run"] in students.values()]:
        tables.append(
            paired_table(
                "tsn-pairs", "What TSN gains, on the reviews that both runs predicted.", pairs, findings.lead_metric
            )
        )
    return Section("tsn", _TITLE, _ROLES, tables)


def _beside_the_paper(findings: ExperimentResults) -> Section | None:
    runs = {method: findings.main.get((method, "alone")) for method in TSN_METHODS}
    domains = [domain for domain in findings.domains if domain.casefold() in TSN_TABLE]
    if findings.corpus_name != TSN_CORPUS or not domains or not any(runs.values()):
        return None
    rows = []
    for domain in domains:
        rows.append([Cell(domain)])
        for method, run in runs.items():
            theirs = TSN_TABLE[domain.casefold()][method]
            rows[-1] += beside(findings.results.get((run, domain)), "f1_positive", theirs, mark=True)
    columns = [Column("Domain", numeric=False)]
    for name in TSN_METHODS.values():
        columns += [Column("Acc.", name), Column("paper", name)]
        columns += [Column("F1", name, optional=True), Column("paper", name, optional=True)]
    sizes = [(TSN_METHODS[method], findings.means[run]["hidden_size"]) for method, run in runs.items() if run]
    notes = [f"{name} has a hidden size of {size}." for name, size in sizes if size]
    notes += ["The paper's Bayes scores for Hotel and Food are identical, probably a misprint."]
    caption = "Accuracy and F1 of the positive class, beside the TSN paper's Table III."
    parts = [Table("tsn-table-3", caption, columns, rows, [*notes, *notes_for(findings, rows)]), *_tsn_gains(findings)]
    introduction = f"Each domain is learned alone. {_ROLES}"
    return Section("tsn", _TITLE, introduction, parts)


def _tsn_gains(findings: ExperimentResults) -> list[Table]:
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
