"""The sections that set runs against each other: pairs, ablations and each domain's gain."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from lifesent.export.html.parts import Cell, Column, Section, Table
from lifesent.research.page.experiment_results import ExperimentResults, group, group_first
from lifesent.research.page.page_parts import METRIC_TITLES, TRAINING_NOISE_NOTE, number, signed
from lifesent.research.results.pairs import CARRIED
from lifesent.research.results.sheets import Row
from lifesent.storage.file_names import file_stem

_SHOWN = ("accuracy", "f1_negative")
_KEY_TITLES = {"run": "Run", "baseline": "Against", "budget": "Budget"}
_RUN_KEYS = ("past_domains", "unlabelled_from", "extra_text", "labels_per_domain", "replay_reviews", "seeds")


def comparisons_section(findings: ExperimentResults) -> Section | None:
    lifelong = [row for row in findings.comparisons if findings.is_lifelong_gain(row["run"], row["baseline"])]
    others = [row for row in findings.comparisons if not findings.is_lifelong_gain(row["run"], row["baseline"])]
    parts = [
        paired_table(name, caption, rows, findings.lead_metric)
        for name, caption, rows in (
            ("comparisons-lifelong", "What past domains add: each method against itself alone.", lifelong),
            ("comparisons", "One run against another.", others),
        )
        if rows
    ]
    introduction = (
        "Each difference is measured on the test reviews that both runs predicted, and its interval comes from "
        "resampling those reviews in pairs. A difference in bold is real: too large for the choice of test reviews "
        "to explain."
    )
    return Section("comparisons", "Which differences are real", introduction, parts) if parts else None


def paired_table(
    name: str, caption: str, comparisons: list[Row], lead_metric: str, *, by_budget: bool = False
) -> Table:
    keys = ("run", "baseline", "budget") if by_budget else ("run", "baseline")
    reach = {metric: _reach(rows) for metric, rows in group(comparisons, "metric").items()}
    shown = sorted(_SHOWN, key=lambda metric: metric != lead_metric)
    rows = []
    for names, members in group(comparisons, *keys).items():
        by_metric = group_first(members, "metric")
        rows.append([*map(Cell, names)])
        for metric in shown:
            rows[-1] += _difference(by_metric[metric], reach[metric])
        rows[-1].append(Cell(f"{members[0]['n_test']:,}", "quiet"))
    columns = [Column(_KEY_TITLES[key], numeric=False) for key in keys]
    for metric in shown:
        columns += _difference_columns(METRIC_TITLES[metric], optional=metric != lead_metric)
    columns.append(Column("Reviews", optional=True))
    return Table(name, caption, columns, rows, [_verdict_note(comparisons)])


def ablations_section(findings: ExperimentResults) -> Section | None:
    tables = []
    for kind, main in findings.main.items():
        variants = [run for run, other in findings.kinds.items() if other == kind and run != main]
        if variants:
            tables.append(_ablation_table(findings, main, variants))
    introduction = "Runs of one method that differ in their options. Choose among them by the validation column."
    return Section("ablations", "What each option changes", introduction, tables) if tables else None


def gains_section(findings: ExperimentResults) -> Section | None:
    by_setting: dict[str, list[Row]] = {}
    for row in findings.gains:
        if findings.is_lifelong_gain(row["run"], row["baseline"]):
            by_setting.setdefault(findings.kinds[row["run"]][1], []).append(row)
    tables = [_gains_table(setting, gains, findings.lead_metric) for setting, gains in sorted(by_setting.items())]
    introduction = "A mean can hide domains that the past harms. One domain has few test reviews, so read the pattern."
    return Section("gains", "Which domains the past helps", introduction, tables) if tables else None


def _gains_table(setting: str, gains: list[Row], metric: str) -> Table:
    by_run = group(gains, "run")
    reach = max(1, *(abs(row[metric]) for row in gains))
    rows = []
    for domain, members in group(gains, "domain").items():
        found = group_first(members, "run")
        rows.append([Cell(domain), *(_gain(found[run], metric, reach) if run in found else Cell("") for run in by_run)])
    losses = (sum(row[metric] < 0 for row in members) for members in by_run.values())
    rows.append([Cell("Domains that lose", "quiet"), *(Cell(str(lost), "quiet") for lost in losses)])
    columns = [Column("Domain", numeric=False), *map(Column, by_run)]
    how = "with carried weights" if setting == CARRIED else f"in the {setting} setting"
    caption = f"{METRIC_TITLES[metric]} {how}, less that of the same method alone."
    notes = ["↓ Negative transfer. Bold where the paired interval excludes zero, without correction."]
    return Table(f"gains-{setting}", caption, columns, rows, notes)


def _gain(row: Row, metric: str, reach: float) -> Cell:
    gain = row[metric]
    text = "↓ " * (gain < 0) + number(gain, "+.1f")
    return Cell(text, "strong" if abs(gain) > row[f"{metric}_margin"] else "", gain / reach)


def _ablation_table(findings: ExperimentResults, main: str, variants: Sequence[str]) -> Table:
    metric = findings.lead_metric
    compared = [row for row in findings.comparisons if row["baseline"] == main and row["run"] in variants]
    against_main = group_first([row for row in compared if row["metric"] == metric], "run")
    reach = _reach(list(against_main.values()))
    rows = []
    for run in (main, *variants):
        result = findings.means[run]
        changes = "the baseline" if run == main else _changes(findings.about(main), findings.about(run))
        scores = [Cell(number(result[key])) for key in (f"validation_{metric}", metric)]
        difference = _difference(against_main[run], reach) if run in against_main else [Cell("")] * 2
        rows.append([Cell(run), Cell(changes, "quiet"), Cell(str(result["folds"]), "quiet"), *scores, *difference])
    columns = [Column("Run", numeric=False), Column("What differs", numeric=False, optional=True)]
    columns += [Column("Folds", optional=True)]
    columns += [Column(part, METRIC_TITLES[metric]) for part in ("Validation", "Test")]
    columns += _difference_columns(f"Against {main}")
    notes = [_verdict_note(compared)] if compared else []
    return Table(f"ablation-{file_stem(main)}", f"Variants of {main}.", columns, rows, notes)


def _changes(main: Mapping[str, Any], variant: Mapping[str, Any]) -> str:
    before, after = (
        dict(_flatten({**about.get("settings", {}), **{key: about.get(key) for key in _RUN_KEYS}}))
        for about in (main, variant)
    )
    changed = {key: value for key, value in after.items() if before.get(key) != value} if main and variant else {}
    return ", ".join(f"{key}: {json.dumps(value, ensure_ascii=False)}" for key, value in changed.items())


def _flatten(settings: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in settings.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def _difference_columns(heading: str, *, optional: bool = False) -> list[Column]:
    return [Column("Gap", heading, optional=optional), Column("Interval", heading, numeric=False, optional=optional)]


def _difference(row: Row, reach: float) -> list[Cell]:
    if not row["n_test"]:
        return [Cell("n/a", "quiet"), Cell(row["verdict"], "quiet")]
    style: Any = {"better": "good", "worse": "bad"}.get(row["verdict"], "")
    bar = (row["low"] / reach, row["difference"] / reach, row["high"] / reach)
    interval = f"{number(row['low'], '+z.1f')} to {number(row['high'], '+z.1f')}"
    return [Cell(signed(row["difference"]), style), Cell(interval, "quiet", interval=bar)]


def _reach(comparisons: Sequence[Row]) -> float:
    return max([1.0, *(abs(row[end]) for row in comparisons if row["n_test"] for end in ("low", "high"))])


def _verdict_note(comparisons: Sequence[Row]) -> str:
    return (
        f"Points of the mean over domains, with {100 * comparisons[0]['confidence']:g}% paired bootstrap intervals. A "
        "bold difference stays significant after Holm's correction; of the others, this test set cannot tell. "
        f"{TRAINING_NOISE_NOTE}"
    )
