"""A report in sentences: its answer, with whatever undermines one beside it, and notes on what was counted."""

from collections.abc import Iterable, Iterator

from lifesent.analysis.listener import counted
from lifesent.errors import Message
from lifesent.report.findings.comparison import Comparison
from lifesent.report.findings.costs import CAVEAT
from lifesent.report.findings.values import Findings, Theme
from lifesent.report.shares import Share
from lifesent.report.trends.periods import in_words
from lifesent.report.trends.sentences import listed, method_notes, over_time
from lifesent.workspace.selection import Selection

FEW_REVIEWS = 30
_NAMED = 3
_WORTH_SAYING = 0.05
"""The share of the reviews that a sentence may leave out, with only a note to say so."""
_MUCH_LEFT_OUT = 0.1
_WITHOUT_ENCODER = "without `--accurate`"
"""Spelt as the command does, since a report says the same from every front, and is sent on."""
_FOR_OTHER_LANGUAGES = "For other languages, add the encoder."


def answer(findings: Findings) -> list[str]:
    """How many are unhappy, about what, and whether it is getting worse."""
    if not findings.counts.gives_shares:
        return [_joined([_why_no_share(findings), _without_text(findings), _outside_dates(findings)])]
    paragraphs = [
        _joined([f"{_how_many(findings)}{_much_unread(findings)}.", *_doubts_of_the_share(findings)]),
        _joined([_about_what(findings), _doubt_of_topics(findings), _costliest(findings), _newly(findings)]),
        *trend_sentences(findings),
        findings.worst_group,
    ]
    if findings.comparison:
        paragraphs[1:1] = _compared(findings.comparison)
    return list(filter(None, paragraphs))


def notes(findings: Findings) -> list[str]:
    """In sentences."""
    if findings.counts.reviews and not findings.counts.gives_shares:
        return [f"{_size(findings)} {_FOR_OTHER_LANGUAGES}"]
    return [*_of_rows(findings), *_of_topics(findings), *_of_dates(findings)]


def much_is_unreadable(findings: Findings) -> Message | None:
    """A warning, with its remedy."""
    counts = findings.counts
    share = Share(counts.unreadable, counts.reviews + counts.unreadable)
    if share.value <= _MUCH_LEFT_OUT:
        return None
    found = f"the model cannot read {share} of the reviews, so they are left out."
    return Message(found, "For other languages, give {accurate}.", code="unreadable_reviews", accurate=True)


def scope(selection: Selection) -> str:
    """Such as "with country “NZ” since 1 March 2024", or "" for all the reviews."""
    where, since, until = selection.where, selection.since, selection.until
    cells = [f"{name} {listed([f'“{value}”' for value in values], 'or')}" for name, values in where.items()]
    parts = [f"with {listed(cells)}"] if cells else []
    if selection.topic:
        parts.append(f"about “{selection.topic}”")
    if selection.search:
        parts.append(f"containing “{selection.search}”")
    if since:
        parts.append(f"{'from' if until else 'since'} {in_words(since)}")
    if until:
        parts.append(f"{'to' if since else 'up to'} {in_words(until)}")
    return " ".join(parts)


def judged_by(findings: Findings) -> str:
    """Such as "their stars". Where the file has several such columns, it names the one that was used."""
    if findings.judge == "text" or not (stars := findings.stars):
        return "their text"
    used = [f"{one.noun} in “{one.column}”" for one in stars.columns if one.reviews]
    marks = listed(used, "or") if len(stars.columns) > 1 else stars.noun
    is_all = findings.counts.judged_by_stars == findings.counts.reviews
    return f"their {marks}" + ("" if is_all else ", or their text where they have none")


def trend_sentences(findings: Findings) -> list[str]:
    """The verdict, and then its doubts and the complaints that rose."""
    counts, column = findings.counts, findings.date_column
    if column and counts.undated == counts.reviews:
        return [f"No date in “{column}” is understood, so there is no trend to show."]
    complaints = {theme.topic.name: theme.trend for theme in findings.side("complaint")}
    verdict, *others = over_time(findings.history, complaints)
    if column and counts.undated > _WORTH_SAYING * counts.reviews:
        undated = f"{counts.undated:,} of the {counts.reviews:,} reviews"
        verdict += f" That leaves out {undated}, whose date in “{column}” is missing or not understood."
    if findings.comparison and findings.history.has_trends:
        verdict = f"Taking all the reviews together, {verdict[0].lower()}{verdict[1:]}"
    return [verdict, *others]


def _why_no_share(findings: Findings) -> str:
    counts = findings.counts
    if not counts.rows and findings.selection.is_narrowed:
        return f"There is no review {scope(findings.selection)}."
    if not counts.reviews:
        unread = (
            f": the model cannot read {counts.unreadable:,} of them {_WITHOUT_ENCODER}" if counts.unreadable else ""
        )
        return f"No review can be judged, in {counted(counts.rows, 'row')}{unread}."
    readable = f"{counts.reviews:,} of {counted(counts.reviews + counts.unreadable, 'review')} {_WITHOUT_ENCODER}"
    return f"The model can read only {readable}, which is too few to say how many are unhappy."


def _how_many(findings: Findings) -> str:
    unhappy = findings.unhappy
    reviews = _joined([counted(unhappy.whole, "review"), scope(findings.selection)])
    if not unhappy.part:
        only = _joined(["The one review", scope(findings.selection), "is not"])
        return f"{f'None of the {reviews} is' if unhappy.whole > 1 else only} unhappy, going by {judged_by(findings)}"
    are = "is" if unhappy.part == 1 else "are"
    share = f"{unhappy} (likely {unhappy.span})"
    return f"{unhappy.part:,} of {reviews} {are} unhappy, going by {judged_by(findings)}: {share}"


def _much_unread(findings: Findings) -> str:
    counts = findings.counts
    unread = Share(counts.unreadable + counts.unreadable_with_stars, counts.reviews + counts.unreadable)
    if unread.value <= _MUCH_LEFT_OUT:
        return ""
    return f", but the model cannot read {counted(unread.part, 'review')} {_WITHOUT_ENCODER}"


def _doubts_of_the_share(findings: Findings) -> Iterator[str | None]:
    counts = findings.counts
    if findings.stars and findings.judge == "stars":
        unused = [f"the {one.noun} in “{one.column}”" for one in findings.stars.columns if not one.reviews]
        yield f"T{listed(unused)[1:]} are not used." if unused else None
    if counts.repeated_ids:
        yield f"Left out for repeating another row's id: {counted(counts.repeated_ids, 'row')}."
    yield _without_text(findings)
    if counts.unreadable > _WORTH_SAYING * counts.reviews:
        share = Share(counts.unreadable, counts.reviews + counts.unreadable)
        yield f"That leaves out {counted(counts.unreadable, 'review')} ({share}) that the model cannot read."
    yield _outside_dates(findings)
    if counts.reviews < FEW_REVIEWS:
        yield f"With only {counted(counts.reviews, 'review')}, every share here is a rough one."


def _without_text(findings: Findings) -> str | None:
    if not (stars := findings.stars) or stars.without_text.whole <= _WORTH_SAYING * findings.counts.reviews:
        return None
    textless = stars.without_text
    ratings = counted(textless.whole, "more rating" if findings.counts.reviews else "rating")
    have = f"{ratings} {'has' if textless.whole == 1 else 'have'} no text"
    if findings.judge == "text" or not findings.counts.gives_shares:
        return f"{have}, and {textless.part:,} of those ({textless}) are unhappy."
    together = Share(findings.unhappy.part + textless.part, findings.unhappy.whole + textless.whole)
    return f"{have}: with them, {together.part:,} of all {together.whole:,} ({together}) are unhappy."


def _outside_dates(findings: Findings) -> str | None:
    if undated := findings.counts.outside_for_no_date:
        return f"Left out for a missing or unclear date: {counted(undated, 'review')}."
    return None


def _compared(comparison: Comparison) -> Iterator[str]:
    first, second, unhappy = comparison.first, comparison.second, comparison.unhappy
    if not comparison.has_both_sides:
        empty = [name for name, share in ((first, unhappy.first), (second, unhappy.second)) if not share.whole]
        yield f"There is nothing to compare: no review of {listed(empty, 'or')} can be judged."
        return
    verdict = ("higher" if unhappy.difference.value > 0 else "lower") if unhappy.is_clear else "not clearly different"
    sizes = [f"{share} of {share.whole:,}" for share in (unhappy.second, unhappy.first)]
    yield (
        f"Against {first}, the unhappy share for {second} is {verdict}: {sizes[0]} against {sizes[1]}, "
        f"or {unhappy.difference}."
    )
    clear = [one for one in comparison.topics if one.kind == "complaint" and one.is_clear]
    sentences = []
    for amount, sign in (("more", 1), ("fewer", -1)):
        found = [
            f"“{one.topic}” ({one.second} against {one.first})" for one in clear if sign * one.difference.value > 0
        ]
        sentences.append(f"For {second}, {amount} complain about {listed(found[:_NAMED])}." if found else None)
    yield _joined(sentences)


def _about_what(findings: Findings) -> str | None:
    complaints, praise = findings.side("complaint")[:_NAMED], findings.side("praise")[:_NAMED]
    if complaints:
        sizes = [f"{_named(theme)} ({counted(theme.share.part, 'review')})" for theme in complaints]
        return f"People complain most about {listed(sizes)}."
    if findings.counts.unhappy:
        if findings.are_topics_listed:
            return "No complaint mentions a listed topic."
        return "No subject comes up in enough complaints to name."
    return f"People most often praise {listed(list(map(_named, praise)))}." if praise else None


def _costliest(findings: Findings) -> str | None:
    first = next(iter(findings.to_fix), None)
    if not (first and first.cost and first.cost.low > 0) or findings.counts.reviews < FEW_REVIEWS:
        return None
    value, low, high = (f"{100 * number:.1f}" for number in first.cost)
    return (
        f"The costliest is {_named(first)}: it goes with {value} points of the unhappy share (likely {low} to {high})."
    )


def _newly(findings: Findings) -> str | None:
    new = [theme for theme in findings.side("complaint") if theme.is_new][:_NAMED]
    sizes = listed([f"{_named(theme)} ({counted(theme.share.part, 'review')})" for theme in new]) if new else None
    return sizes and f"New{', and not in the list' if findings.are_topics_listed else ''}: {sizes}."


def _doubt_of_topics(findings: Findings) -> str | None:
    counts = findings.counts
    if findings.are_topics_listed or counts.unreadable_with_stars <= _MUCH_LEFT_OUT * counts.reviews:
        return None
    readable = counts.reviews - counts.unreadable_with_stars
    return f"Topics come only from the reviews that the model can read: {readable:,} of {counts.reviews:,}."


def _named(theme: Theme) -> str:
    return f"“{theme.topic.name}”"


def _joined(sentences: Iterable[str | None]) -> str:
    return " ".join(filter(None, sentences))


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
        yield "Topics are looked for in English text, and need three reviews. A list of your own works in any language."
    elif counts.sampled_for_topics < counts.reviews or findings.selection.is_narrowed:
        whole = " before the report was narrowed" if findings.selection.is_narrowed else ""
        yield f"The topics were chosen from {counted(counts.sampled_for_topics, 'review')}{whole}, and counted in all."
    if findings.themes:
        yield (
            "A review counts for a topic if a sentence that complains, or praises, has one of the topic's words. "
            "It can count for several, and a happy review can hold a complaint."
        )
    if findings.side("complaint") and counts.unhappy:
        covered = Share(counts.unhappy_with_topic, counts.unhappy)
        yield f"{covered} of the unhappy reviews complain of one of these topics."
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
