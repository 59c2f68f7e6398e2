"""A report's notes on what was counted, and how."""

from collections.abc import Iterator

from lifesent.analysis.listener import counted
from lifesent.report.findings.costs import CAVEAT
from lifesent.report.findings.values import Findings
from lifesent.report.sentences import coverage, scope
from lifesent.report.shares import Share
from lifesent.report.trends.periods import in_words
from lifesent.report.trends.sentences import method_notes
from lifesent.report.wording import listed

_FOR_OTHER_LANGUAGES = "For other languages, add the encoder."


def notes(findings: Findings) -> list[str]:
    """In sentences."""
    if findings.counts.reviews and not findings.counts.gives_shares:
        return [f"{_size(findings)} {_FOR_OTHER_LANGUAGES}"]
    return [*_of_rows(findings), *_of_topics(findings), *_of_dates(findings)]


def _size(findings: Findings) -> str:
    counts, which = findings.counts, f" {scope(findings.selection)}".rstrip()
    if findings.files is not None:
        exports = counted(len(findings.files), "export")
        return f"The workspace has {counted(counts.rows, 'review')}{which}, from {exports}, each review counted once."
    repeats = f", of which {counts.repeated_ids:,} repeat another's id" if counts.repeated_ids else ""
    return f"The file has {counted(counts.rows + counts.repeated_ids, 'row')}{which}{repeats}."


def _of_rows(findings: Findings) -> Iterator[str]:
    counts, stars = findings.counts, findings.stars
    yield f"{_size(findings)} Shares are of the {counts.reviews:,} that could be judged."
    if stars and counts.judged_by_stars:
        rest = counts.reviews - counts.judged_by_stars
        others = f", and {rest:,} without any by the model's reading of their text" if rest else ""
        used = [
            f"{one.reviews:,} are judged by the {one.noun} in “{one.column}”" for one in stars.columns if one.reviews
        ]
        yield f"{listed(used)}{others}."
    else:
        yield "They are judged by the model's reading of their text, which is sometimes wrong."
    if counts.empty_text:
        rated = stars.without_text if stars else Share(0, 0)
        detail = f" Of the {rated.whole:,} with {stars.noun}, {rated} are unhappy." if stars and rated.whole else ""
        yield f"Left out for having no text or no opinion: {counted(counts.empty_text, 'row')}.{detail}"
    if counts.unreadable:
        yield f"Left out, as the model cannot read them: {counted(counts.unreadable, 'row')}. {_FOR_OTHER_LANGUAGES}"
    if stars and counts.unreadable_with_stars:
        rows = counted(counts.unreadable_with_stars, "row")
        yield f"Counted by their {stars.noun} alone, as the model cannot read them: {rows}."
    if counts.repeated:
        yield f"Copies of an earlier long review, which count each time: {counted(counts.repeated, 'row')}."
    yield "A likely range is a 95% interval. It allows for chance, not for who chooses to write a review."


def _of_topics(findings: Findings) -> Iterator[str]:
    counts = findings.counts
    if findings.are_topics_listed:
        yield "The topics come from a list."
        mentioned = {theme.topic for theme in findings.themes}
        if absent := [f"“{topic.name}”" for topic in findings.topics if topic not in mentioned]:
            yield f"No review complains of or praises {listed(absent, 'or')}."
    elif not findings.themes:
        yield "A topic needs three reviews, and is found best in English. A list of your own works in any language."
    elif counts.sampled_for_topics < counts.reviews or findings.selection.is_narrowed:
        whole = " before the report was narrowed" if findings.selection.is_narrowed else ""
        yield f"The topics were chosen from {counted(counts.sampled_for_topics, 'review')}{whole}, and counted in all."
    if findings.themes:
        yield (
            "A review counts for a topic if a sentence that complains, or praises, is judged to be about it. "
            "It can count for several, and a happy review can hold a complaint."
        )
    if any(theme.agreement is not None for theme in findings.themes):
        yield "A chat model labelled a sample of clauses. Every count is lifesent's own, learned from those labels."
    if rough := list(dict.fromkeys(f"“{theme.topic.name}”" for theme in findings.themes if theme.is_rough)):
        yield f"These counts are rough, as they agree badly with labels that were kept back: {', '.join(rough)}."
    if findings.side("complaint") and counts.unhappy:
        yield coverage(findings)
        yield CAVEAT


def _of_dates(findings: Findings) -> Iterator[str]:
    column, undated = findings.date_column, findings.counts.undated
    if not findings.history.dates:
        found = f"No date in “{column}” is understood." if column else "No column of dates was found."
        yield f"{found} Name the date column, with dates such as 2024-01-31."
        return
    first, last = map(in_words, findings.history.dates)
    yield f"The dates in “{column}” run from {first} to {last}."
    if undated:
        yield f"Left out of the trends for a missing or unclear date: {counted(undated, 'review')}."
    yield from method_notes(findings.history)
