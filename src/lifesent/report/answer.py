"""A report's answer, in sentences. Whatever undermines one stands beside it."""

from collections.abc import Iterable, Iterator

from lifesent.analysis.listener import counted
from lifesent.errors import Message
from lifesent.report.comparing import Comparison
from lifesent.report.findings import Findings, Theme
from lifesent.report.shares import Share
from lifesent.report.trends.periods import in_words
from lifesent.report.trends.sentences import listed, over_time
from lifesent.workspace.selection import Selection

FEW_REVIEWS = 30
_NAMED = 3
_WORTH_SAYING = 0.05
"""The share of the reviews that a sentence may leave out, with only a note to say so."""
_MUCH_LEFT_OUT = 0.1


def answer(findings: Findings) -> list[str]:
    """How many are unhappy, about what, and whether it is getting worse."""
    if not findings.counts.gives_shares:
        return [_joined([_why_no_share(findings), _without_text(findings), _outside_dates(findings)])]
    paragraphs = [
        _joined([_how_many(findings), *_doubts_of_the_share(findings)]),
        _joined([_about_what(findings), _doubt_of_topics(findings), _costliest(findings), _newly(findings)]),
        *trend_sentences(findings),
        findings.worst_group,
    ]
    if findings.comparison:
        paragraphs[1:1] = _compared(findings.comparison)
    return list(filter(None, paragraphs))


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
    where, since, until, topic, search, _ = selection
    cells = [f"{name} {listed([f'“{value}”' for value in values], 'or')}" for name, values in where.items()]
    parts = [f"with {listed(cells)}"] if cells else []
    if topic:
        parts.append(f"about “{topic}”")
    if search:
        parts.append(f"containing “{search}”")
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
        unread = f" The model cannot read {counts.unreadable:,} of them." if counts.unreadable else ""
        return f"No review can be judged, in {counted(counts.rows, 'row')}.{unread}"
    with_text = counted(counts.reviews + counts.unreadable, "review")
    return f"The model can read only {counts.reviews:,} of {with_text}, which is too few to say how many are unhappy."


def _how_many(findings: Findings) -> str:
    unhappy = findings.unhappy
    reviews = _joined([counted(unhappy.whole, "review"), scope(findings.selection)])
    if not unhappy.part:
        only = _joined(["The one review", scope(findings.selection), "is not"])
        return f"{f'None of the {reviews} is' if unhappy.whole > 1 else only} unhappy, going by {judged_by(findings)}."
    are = "is" if unhappy.part == 1 else "are"
    share = f"{unhappy} (likely {unhappy.span})"
    return f"{unhappy.part:,} of {reviews} {are} unhappy, going by {judged_by(findings)}: {share}."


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
