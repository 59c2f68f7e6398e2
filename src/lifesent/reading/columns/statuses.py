"""The status of every row, from all the label and rating columns of a table."""

from collections import Counter
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from lifesent.errors import LifesentError
from lifesent.reading.columns.first_pass import FirstPass, Verdicts
from lifesent.reading.columns.roles import Roles
from lifesent.reading.columns.scales import LABELS, RatingColumn, Scale
from lifesent.reading.columns.strays import fit_leniently
from lifesent.reading.columns.values import Status
from lifesent.reading.nesting import getter
from lifesent.reading.options import ReadOptions, as_list
from lifesent.reading.row_table import RowTable, TornRow, listing


class Judgement(NamedTuple):
    """What a row's labels and ratings say together."""

    status: Status
    rating: float | None = None
    column: str | None = None
    """The column that gave the status."""


UNRATED = Judgement("unrated")


@dataclass
class RowStatuses:
    scales: dict[str, Scale] = field(default_factory=dict)
    """The scale of each column that is used."""
    judgements: dict[Verdicts, Judgement] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    meanings: dict[str, Any] = field(default_factory=dict)
    """The options about the scale and the labels that were given, recalled or settled."""


def settle_labels(table: RowTable, survey: FirstPass, options: ReadOptions) -> RowStatuses:
    """Give each combination of values one status, or stop."""
    roles, places, columns = survey.roles, survey.places, survey.columns

    def count(column: str) -> Counter[Any]:
        get = getter(column, columns)
        return Counter(str(get(fields)) for _, fields in table.rows() if type(fields) is not TornRow)

    labelling = RowStatuses(meanings=_with_recalled(options, survey))
    known = options.model_copy(update=labelling.meanings)
    # A recalled scale is the ratings', where the source has both those and labels.
    has_both = roles.ratings or (survey.earlier.label_column and survey.earlier.rating_column)
    for_labels = known.model_copy(update={"scale": options.scale}) if has_both else known
    faults: dict[str, LifesentError] = {}
    for index, column in enumerate(roles.verdicts):
        first: dict[Any, str] = {}
        for verdicts, place in places.items():
            first.setdefault(verdicts[index], place)
        meaning = table.questions.get(column, column)
        try:
            is_rating, is_reversed = column in roles.ratings, column in roles.reversed_ratings
            scale = fit_leniently(
                RatingColumn(column, meaning, is_rating, first, partial(count, column), is_reversed),
                known if is_rating else for_labels,
            )
        except LifesentError as fault:
            faults[column] = fault
        else:
            if set(scale.statuses.values()) - {"unrated"}:
                labelling.scales[column] = scale
                labelling.warnings += scale.warnings
    if faults.keys() - {roles.guessed} and not labelling.scales:
        raise next(iter(faults.values()))
    labelling.warnings += [f"Column {column!r} is not used: " + fault.message for column, fault in faults.items()]

    for scale in labelling.scales.values():
        if scale.name != LABELS and (not has_both or roles.ratings):
            labelling.meanings["scale"] = scale.name
        elif known.positive_label or known.negative_label:
            # Naming one of two labels settled the other, which may be all that the next file has.
            for pole in ("positive", "negative"):
                settled = [value for value, status in scale.statuses.items() if status == pole]
                labelling.meanings[f"{pole}_label"] = labelling.meanings[f"{pole}_label"] or settled or None

    # What `predict` wrote beside the stars is a guess, which must not overrule them unless the user says so.
    labels_win = "p_positive" not in columns or "sentiment" not in roles.labels or options.label_column is not None
    for verdicts, place in places.items():
        cells = dict(zip(roles.verdicts, verdicts, strict=True))
        labelling.judgements[verdicts] = _judge(cells, labelling.scales, roles, place, labels_win=labels_win)

    poles = {"positive", "negative"}.intersection(judgement.status for judgement in labelling.judgements.values())
    if len(poles) == 1:
        labelling.warnings.append(f"Of the two classes, only {poles.pop()} occurs.")
    return labelling


def _with_recalled(options: ReadOptions, survey: FirstPass) -> dict[str, Any]:
    """What the values mean: as the user says, or else as they did earlier."""
    earlier, roles = survey.earlier, survey.roles
    before = {earlier.label_column, earlier.rating_column}.intersection(survey.samples)
    if before and before.isdisjoint(roles.verdicts):
        earlier = ReadOptions()  # The user has chosen another column, with values of its own.
    poles = options if options.scale or options.positive_label or options.negative_label else earlier
    return {
        "scale": options.scale or earlier.scale,
        "positive_label": poles.positive_label,
        "negative_label": poles.negative_label,
        "neutral_label": options.neutral_label or earlier.neutral_label,
        "unrated_label": sorted({*as_list(options.unrated_label), *as_list(earlier.unrated_label)}) or None,
    }


def _judge(cells: dict[str, Any], scales: dict[str, Scale], roles: Roles, place: str, *, labels_win: bool) -> Judgement:
    """One row's status. A label wins where it is filled in, and else the stars. Two of a kind must agree."""
    said = {column: scale.statuses[cells[column]] for column, scale in scales.items()}
    said = {column: status for column, status in said.items() if status != "unrated"}
    if not said:
        return UNRATED
    rating = next((scales[column].ratings.get(cells[column]) for column in said if column in roles.ratings), None)
    if labels_win:
        said = {column: status for column, status in said.items() if column in roles.labels} or said
    if len(set(said.values())) > 1:
        claims = " but ".join(f"{name!r} is {listing([cells[name]])} ({status})" for name, status in said.items())
        choices: dict[str, Any] = {}
        for name in said:
            choices.setdefault("rating_column" if name in roles.ratings else "label_column", []).append(name)
        remedy = f"Choose one with {' or '.join(f'{{{option}}}' for option in choices)}."
        raise LifesentError(f"{place}: the columns disagree: {claims}.", remedy, code="columns_disagree", **choices)
    column, status = next(iter(said.items()))
    return Judgement(status, rating, column)
