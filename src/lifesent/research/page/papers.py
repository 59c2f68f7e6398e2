"""What the tables that set our results beside the papers' have in common."""

from lifesent.export.html.parts import Cell
from lifesent.research.page.experiment_results import ExperimentResults
from lifesent.research.page.page_parts import EXTRA_TEXT_NOTE, number
from lifesent.research.page.published import Score
from lifesent.research.results.sheets import Row

SHORTFALL = 5
"""A cell is marked when its accuracy or its F1 is more than this below the paper's."""

TSN_CORPUS = "chinese3"
CAVEATS = {
    "starter": "The starter corpus is small, model-written and model-labelled. It shows the workflow and supports no "
    "claim about any method.",
    "snap24": "This is our own sample of the 24 SNAP categories, not the BLAN paper's.",
    "dsc24-skewed": "dsc24-skewed is a stand-in for SNAP(24): other reviews of the same 24 categories, with negatives "
    "thinned to the BLAN paper's rates.",
    "dsc10": "That these are the files behind PyContinual's table is inferred from their names and authors. A "
    "pretrained encoder may have met Amazon reviews in its pretraining.",
    TSN_CORPUS: "Hotel, Food and Car are public stand-ins for the TSN paper's three data sets, so compare the order of "
    "the methods rather than the scores.",
}
_SHORTFALL_NOTE = f"† More than {SHORTFALL} points below the paper."


def main_result(findings: ExperimentResults, method: str, setting: str) -> Row | None:
    """The papers score a domain just after it is learned, so a run that is scored by its last model has no cell."""
    run = findings.main.get((method, setting), "")
    return None if run in findings.storage else findings.means.get(run)


def shortfalls(result: Row, f1: str, theirs: Score | None) -> tuple[bool, bool]:
    """Whether our accuracy, and our F1, is far below the paper's."""
    if theirs is None:
        return False, False
    return round(theirs.accuracy - result["accuracy"], 2) > SHORTFALL, round(theirs.f1 - result[f1], 2) > SHORTFALL


def beside(result: Row | None, f1: str, theirs: Score | None, *, mark: bool) -> list[Cell]:
    """Accuracy and F1, each followed by the paper's if it has one."""
    if result is None:
        ours = [Cell("–", "quiet")] * 2
    else:
        short = shortfalls(result, f1, theirs if mark else None)
        marks = ("†" * short[0], "†" * short[1] + "‡" * (result["extra_text"] == "yes"))
        ours = [
            Cell(f"{signs} {number(result[key])}".strip(), "bad" if is_short else "")
            for key, signs, is_short in zip(("accuracy", f1), marks, short, strict=True)
        ]
    if theirs is None:
        return ours
    return [ours[0], Cell(number(theirs.accuracy), "quiet"), ours[1], Cell(number(theirs.f1), "quiet")]


def notes_for(findings: ExperimentResults, rows: list[list[Cell]]) -> list[str]:
    """The marks in use, and the corpus's caveat, which has to travel with a table that is copied elsewhere."""
    shown = "".join(cell.text for row in rows for cell in row)
    notes = [note for note in (_SHORTFALL_NOTE, EXTRA_TEXT_NOTE) if note[0] in shown]
    return [*notes, CAVEATS[findings.corpus_name]] if findings.corpus_name in CAVEATS else notes
