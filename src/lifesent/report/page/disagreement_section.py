"""Where the model's reading of a review is the opposite of its stars."""

from dataclasses import replace

from lifesent.analysis.listener import counted
from lifesent.export.html.analyst_parts import Tiles
from lifesent.export.html.parts import Cell, Column, Section, Table
from lifesent.report.answer import judged_by
from lifesent.report.findings import Findings, Stars
from lifesent.report.page.share_cells import count_cell, quotations
from lifesent.report.review_filter import ReviewFilter
from lifesent.workspace.verdicts import HAPPY, NEUTRAL, UNHAPPY, VERDICTS


def disagreement_section(findings: Findings) -> Section | None:
    """None unless some reviews have both."""
    if not (stars := findings.stars) or not (share := stars.disagreement).whole or not findings.counts.gives_shares:
        return None
    parts: list[object] = [_crossed(stars)]
    for said, read, quotes in ((HAPPY, UNHAPPY, stars.unhappy_text), (UNHAPPY, HAPPY, stars.happy_text)):
        if quotes:
            title = f"{VERDICTS[said].capitalize()} {stars.noun}, {VERDICTS[read]} text"
            more = _reviews(said, read).link(stars.crossed[said][read], "Read the reviews")
            parts.append(quotations(findings, title, quotes, more))
    introduction = (
        f"The model's reading of the text is the opposite of the {stars.noun} in {share.part:,} of "
        f"{counted(share.whole, 'review')} that take a side ({share}). Either can be wrong. "
        f"This report goes by {judged_by(findings)}."
    )
    return Section("disagreement", f"Where text and {stars.noun} disagree", introduction, [Tiles(parts)])


def _crossed(stars: Stars) -> Table:
    def cell(said: int, read: int) -> Cell:
        size = stars.crossed[said][read]
        return replace(count_cell(_reviews(said, read), size), style="bad" if abs(said - read) == 2 and size else "")

    kept = [read for read in range(3) if read != NEUTRAL or any(row[NEUTRAL] for row in stars.crossed)]
    columns = [Column(stars.noun.capitalize(), numeric=False), *(Column(f"Text {VERDICTS[read]}") for read in kept)]
    rows = [
        [Cell(VERDICTS[said]), *(cell(said, read) for read in kept)] for said in range(3) if any(stars.crossed[said])
    ]
    return Table("", f"Readable reviews that have {stars.noun}", columns, rows)


def _reviews(said: int, read: int) -> ReviewFilter:
    return ReviewFilter(by_stars=VERDICTS[said], by_text=VERDICTS[read])
