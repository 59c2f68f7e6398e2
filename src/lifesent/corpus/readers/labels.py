"""The status of every row, from all the label and rating columns of a table."""

from dataclasses import dataclass, field
from typing import Any

from lifesent.corpus.readers.columns import Roles
from lifesent.corpus.readers.options import ReadOptions
from lifesent.corpus.readers.scales import Scale, fit_scale
from lifesent.corpus.readers.table import listing
from lifesent.corpus.readers.values import Status
from lifesent.errors import LifesentError

Verdicts = tuple[Any, ...]
"""A row's values in `Roles.verdicts`."""


@dataclass
class Labelling:
    scales: dict[str, Scale] = field(default_factory=dict)
    """Of the columns that are used."""
    statuses: dict[Verdicts, Status] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)


def settle_labels(roles: Roles, places: dict[Verdicts, str], options: ReadOptions) -> Labelling:
    """Give each combination of values one status, or stop. `places` says where each is first found."""
    labelling = Labelling()
    faults: dict[str, LifesentError] = {}
    for index, column in enumerate(roles.verdicts):
        first: dict[Any, str] = {}
        for verdicts, place in places.items():
            first.setdefault(verdicts[index], place)
        try:
            scale = fit_scale(column, first, options, is_rating=column in roles.ratings)
        except LifesentError as fault:
            faults[column] = fault
        else:
            if set(scale.statuses.values()) - {"unrated"}:
                labelling.scales[column] = scale
    if faults and not labelling.scales:
        raise next(iter(faults.values()))
    labelling.warnings += [f"Column {column!r} is not used: {fault}" for column, fault in faults.items()]

    for verdicts, place in places.items():
        cells = dict(zip(roles.verdicts, verdicts, strict=True))
        said = {column: scale.statuses[cells[column]] for column, scale in labelling.scales.items()}
        said = {column: status for column, status in said.items() if status != "unrated"}
        if len(set(said.values())) > 1:
            claims = " but ".join(f"{name!r} is {listing([cells[name]])} ({status})" for name, status in said.items())
            flags = " or ".join(
                f"`--{'rating' if name in roles.ratings else 'label'}-column {name!r}`" for name in said
            )
            raise LifesentError(f"{place}: the columns disagree: {claims}. Choose one with {flags}.")
        labelling.statuses[verdicts] = next(iter(said.values()), "unrated")

    poles = {"positive", "negative"}.intersection(labelling.statuses.values())
    if len(poles) == 1:
        labelling.warnings.append(f"Of the two classes, only {poles.pop()} occurs.")
    return labelling
