"""The section on learning from fewer labels."""

from functools import partial

from lifesent.export.html.parts import Cell, Column, Section, Table
from lifesent.research.page import figures
from lifesent.research.page.comparisons import paired_table
from lifesent.research.page.experiment_results import ExperimentResults, group
from lifesent.research.page.page_parts import METRIC_TITLES, Plot, number
from lifesent.research.page.papers import TSN_CORPUS
from lifesent.research.page.published import TSN_MISPRINTED, TSN_TABLE
from lifesent.research.results.metric_rows import budget_order
from lifesent.research.results.sheets import Row
from lifesent.research.runs import FULL_BUDGET

_AXES = {"share": "Share of the training reviews", "labels": "Labels from the new domain"}


def curves_section(findings: ExperimentResults) -> Section | None:
    parts: list[Table | Plot] = []
    for kind in _AXES:
        runs = {row["run"] for row in findings.curves if row["budget"].startswith(kind)}
        rows = [row for row in findings.curves if row["run"] in runs and row["budget"].startswith((kind, FULL_BUDGET))]
        if rows:
            budgets = sorted({row["budget"] for row in rows}, key=budget_order)
            parts += [_curves_plot(findings, kind, rows, budgets), _curves_table(findings, kind, rows, budgets)]
    if findings.curve_comparisons:
        caption = "Paired differences at each budget."
        parts.append(
            paired_table(
                "comparisons-by-budget", caption, findings.curve_comparisons, findings.lead_metric, by_budget=True
            )
        )
    introduction = "The target domain gives only part of its training reviews. The test reviews stay the same."
    return Section("curves", "Scores with fewer labels", introduction, parts) if parts else None


def _curves_plot(findings: ExperimentResults, kind: str, rows: list[Row], budgets: list[str]) -> Plot:
    # Label counts are spaced evenly, since "all" differs by domain.
    places = {budget: _share(budget) if kind == "share" else index for index, budget in enumerate(budgets)}
    by_domain = group(rows, "domain")
    as_in_paper = findings.corpus_name == TSN_CORPUS and kind == "share"

    def panel(domain: str | None, metric: str) -> figures.CurvePanel:
        curves = {
            run: [(places[row["budget"]], row[metric], row[f"{metric}_sd"] or 0) for row in points]
            for run, points in group(by_domain[domain], "run").items()
        }
        theirs = TSN_TABLE.get(domain.casefold(), {}) if domain and as_in_paper else {}
        published = {
            run: (places[FULL_BUDGET], score.accuracy if metric == "accuracy" else score.f1)
            for method, score in theirs.items()
            if (run := findings.main.get((method, "alone"), "")) in curves and score != TSN_MISPRINTED
        }
        return figures.CurvePanel(domain or "Mean over domains", metric, curves, published)

    caption = "Bands are one standard deviation over seeds."
    if as_in_paper:
        domains = [domain for domain in by_domain if domain is not None]
        grid = [[panel(domain, metric) for domain in domains] for metric in ("accuracy", "f1_positive")]
        caption = (
            f"TSN's Figure III. {caption} Hollow marks are the paper's Table III without its two doubtful Bayes "
            "entries; the paper tabulates no smaller share."
        )
    else:
        grid = [[panel(None, metric) for metric in ("accuracy", "f1_negative")]]
    ticks = {places[budget]: _budget_title(budget, kind) for budget in budgets}
    return Plot(f"curves-{kind}", caption, partial(figures.curves_figure, grid, ticks, _AXES[kind]))


def _curves_table(findings: ExperimentResults, kind: str, rows: list[Row], budgets: list[str]) -> Table:
    metric = findings.lead_metric
    lines = []
    for run, points in group([row for row in rows if row["domain"] is None], "run").items():
        texts = {row["budget"]: _with_spread(row[metric], row[f"{metric}_sd"]) for row in points}
        lines.append([Cell(run), Cell(str(points[0]["seeds"]), "quiet"), *(Cell(texts.get(b, "")) for b in budgets)])
    columns = [Column("Run", numeric=False), Column("Seeds", optional=True)]
    columns += [Column(_budget_title(budget, kind), _AXES[kind]) for budget in budgets]
    caption = f"{METRIC_TITLES[metric]}, mean over domains, with its standard deviation over seeds."
    return Table(f"curves-{kind}", caption, columns, lines)


def _with_spread(score: float, spread: float | None) -> str:
    return number(score) if spread is None else f"{number(score)} ± {number(spread)}"


def _share(budget: str) -> float:
    return 1.0 if budget == FULL_BUDGET else float(budget.partition("=")[2])


def _budget_title(budget: str, kind: str) -> str:
    return f"{100 * _share(budget):g}%" if kind == "share" else budget.rpartition("=")[2]
