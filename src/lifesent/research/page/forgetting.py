"""The section on one model that learns domain after domain: what it gains, and what it forgets."""

from functools import partial

import numpy as np
import pandas as pd

from lifesent.export.html.parts import Cell, Column, Folded, Section, Table
from lifesent.research.page import sequence_figures
from lifesent.research.page.experiment_results import ExperimentResults, group
from lifesent.research.page.page_parts import METRIC_TITLES, Plot, count, megabytes, number, signed
from lifesent.research.page.sequence_figures import Course
from lifesent.research.results.run_folder import read_matrices
from lifesent.research.results.transfer import TRANSFER_METRICS, known_mean
from lifesent.research.runs import TRANSFER_FILE

_MEASURES_NOTE = (
    "Forgetting: a domain's best score before the last step, less its score at the end. Noise alone tends to "
    "raise it. Forward transfer: its score just after it is learned, less that of a model that learned it alone. "
    "Backward transfer: its score at the end, less that just after it was learned."
)


def transfer_section(findings: ExperimentResults) -> Section | None:
    metric = findings.lead_metric
    # For each run, the row of each domain alone, and then one for each step.
    matrices = {
        run: np.array([[row[metric] for row in step] for step in group(cells, "step").values()])
        for run, cells in group(findings.transfer_matrix, "run").items()
    }
    if not matrices:
        return None
    so_far = {
        run: [known_mean(scores[:learned]) for learned, scores in enumerate(matrix[1:], 1)]
        for run, matrix in matrices.items()
    }
    caption = "The mean score on the domains learned so far, averaged over orders."
    parts: list[object] = [_measures_table(findings)]
    parts.append(Plot("learned-so-far", caption, partial(sequence_figures.so_far_figure, so_far, metric)))
    if courses := domain_courses(findings):
        caption = (
            "Each domain's score as later ones are learned, in the first order. The dot is the step at which the "
            "domain is learned, and a fall after it is forgetting. One domain has few test reviews, so its line is "
            "noisy."
        )
        parts.append(Plot("domain-courses", caption, partial(sequence_figures.courses_figure, courses, metric)))
    caption = (
        "Averaged over orders. Above the diagonal a domain has not been learned yet; below it, fading colour down a "
        "column would be forgetting."
    )
    gains = {run: matrix[1:] - matrix[0] for run, matrix in matrices.items()}
    heat_map = Plot("transfer-matrix", caption, partial(sequence_figures.transfer_figure, gains, metric))
    parts.append(Folded("Every domain's gain after every step, as a matrix", [heat_map]))
    introduction = (
        "One model learns the domains in turn, and is scored on all of them after each one. Earlier domains may help "
        "with a new one (forward transfer), and a new one may help the earlier ones (backward transfer) or harm them "
        "(forgetting)."
    )
    return Section("transfer", "Forgetting and transfer", introduction, parts)


def domain_courses(findings: ExperimentResults) -> dict[str, dict[str, Course]]:
    """By domain and run, in each run's first order. The metrics hold only means over orders, which mix domains."""
    courses: dict[str, dict[str, Course]] = {}
    for run, folder in findings.folders.items():
        if not (file := folder / TRANSFER_FILE).is_file():
            continue
        after = read_matrices(file)[0][TRANSFER_METRICS.index(findings.lead_metric), 1:]
        places = pd.read_parquet(file, columns=["position", "domain"], filters=[("order", "==", 0)]).drop_duplicates()
        for position, domain in sorted(places.itertuples(index=False)):
            courses.setdefault(domain, {})[run] = Course(position + 1, after[:, position].tolist())
    return courses


def _measures_table(findings: ExperimentResults) -> Table:
    metric, rows = findings.lead_metric, []
    for run, (*orders, mean) in group([row for row in findings.transfer if row["metric"] == metric], "run").items():
        finals = [row["final"] for row in orders]
        measures = (Cell(signed(mean[key])) for key in ("forgetting", "forward_transfer", "backward_transfer"))
        span = f"{number(min(finals), '.1f')} to {number(max(finals), '.1f')} in {count(len(orders), 'order')}"
        rows.append([Cell(run), Cell(number(mean["final"])), *measures, Cell(number(mean["zero_shot"]))])
        rows[-1].append(Cell(span, "quiet"))
        if findings.storage:
            rows[-1].append(Cell(megabytes(findings.storage[run]["total_bytes"]) if run in findings.storage else ""))
    columns = [Column("Run", numeric=False), Column("At the end"), Column("Forgetting")]
    columns += [Column("Forward", "Transfer"), Column("Backward", "Transfer", optional=True)]
    columns += [Column("Before learning", optional=True), Column("Range at the end", optional=True)]
    columns += [Column("Stored, MB", optional=True)] * bool(findings.storage)
    notes = [_MEASURES_NOTE, *dict.fromkeys(f"n/a: {row['note']}." for row in findings.transfer if row["note"])]
    return Table("transfer", f"{METRIC_TITLES[metric]}, mean over domains and orders.", columns, rows, notes)
