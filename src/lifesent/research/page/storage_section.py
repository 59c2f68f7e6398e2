"""The section on what a run keeps after the last domain."""

from statistics import fmean

from lifesent.export.html.parts import Cell, Column, Section, Table
from lifesent.research.page.experiment_results import ExperimentResults, group
from lifesent.research.page.page_parts import METRIC_TITLES, megabytes, number


def storage_section(findings: ExperimentResults) -> Section | None:
    metric, rows = findings.lead_metric, []
    for run in findings.ranking():
        if stored := findings.storage.get(run):
            sizes = [Cell(megabytes(stored["total_bytes"])), Cell(f"{stored['reviews']:,}")]
            scores = (_first_order_score(findings, run), stored[f"{metric}_without_domain"])
            rows.append([Cell(run), *sizes, Cell(stored["reads_domain"]), *(Cell(number(one)) for one in scores)])
    if not rows:
        return None
    columns = [Column("Run", numeric=False), Column("MB", "Stored"), Column("Reviews", "Stored")]
    columns += [Column("Reads the domain's name")]
    columns += [Column(title, METRIC_TITLES[metric], optional=True) for title in ("With the name", "Without")]
    notes = [
        "The size is that of the saved model and of any reviews kept for replay. An encoder that is never tuned is not "
        "saved with the model, and is not counted. All of this is of the first order."
    ]
    introduction = (
        "Keeping more of the past makes forgetting easier to avoid, and so does being told each test review's domain. "
        "Read a run's score beside both."
    )
    table = Table("storage", "What is left after the last domain.", columns, rows, notes)
    return Section("storage", "What each run stores", introduction, [table])


def _first_order_score(findings: ExperimentResults, run: str) -> float | None:
    """The score of the one model that was saved, since the mean over orders would not be like for like."""
    about = findings.about(run)
    if not about:
        return None
    saved = group(findings.scores, "run", "fold", "seed")[run, about["folds"][0], about["seeds"][0]]
    return fmean(row[findings.lead_metric] for row in saved)
