"""A report's answer in sentences, with whatever undermines one beside it."""

from collections.abc import Iterator
from typing import NamedTuple

from lifesent.analysis.listener import counted
from lifesent.errors import Message
from lifesent.report.findings.comparison import Comparison, Contrast
from lifesent.report.findings.values import Findings, Theme
from lifesent.report.shares import Share
from lifesent.report.trends.periods import FEW, days_in_words, in_words
from lifesent.report.trends.sentences import news, over_time, standing_out
from lifesent.report.wording import EVERY, UNHAPPY, Figure, Sentence, joined, listed, number, share_of
from lifesent.workspace.kept_columns import version_columns
from lifesent.workspace.selection import Selection

_NAMED = 3
_WORTH_SAYING = 0.05
"""The share of the reviews that a sentence may leave out, with only a note to say so."""
_MUCH_LEFT_OUT = 0.1
_WITHOUT_ENCODER = "without `--accurate`"
"""Spelt as the command does, since a report says the same from every front, and is sent on."""


class Answer(NamedTuple):
    """Paragraphs, under the headings that the page and the brief give them."""

    opening: list[Sentence]
    over_time: list[Sentence]
    news: list[Sentence]


def answer(findings: Findings) -> list[Sentence]:
    """How many are unhappy, about what, and whether it is getting worse."""
    if not findings.counts.gives_shares:
        return [joined([_why_no_share(findings), _without_text(findings), _outside_dates(findings)])]
    paragraphs = [
        joined([Sentence(_how_many(findings), _much_unread(findings), "."), *_doubts_of_the_share(findings)]),
        *(_compared(findings.comparison) if findings.comparison else ()),
        joined([_about_what(findings), _doubt_of_topics(findings), _costliest(findings)]),
        *_over_time(findings),
        *_news(findings),
        _worst_group(findings),
    ]
    return [Sentence(paragraph) for paragraph in paragraphs if paragraph]


def answer_in_parts(findings: Findings) -> Answer:
    """The same paragraphs."""
    trend, new = _over_time(findings) if findings.history.has_trends else [], _news(findings)
    return Answer([one for one in answer(findings) if one not in trend + new], trend, new)


def kicker(findings: Findings) -> str:
    """What stands with the title."""
    dates = " to ".join(dict.fromkeys(map(in_words, findings.history.dates or ())))
    return " · ".join(filter(None, ("Review report", dates)))


def much_is_unreadable(findings: Findings) -> Message | None:
    """A warning, with its remedy."""
    counts = findings.counts
    share = Share(counts.unreadable, counts.reviews + counts.unreadable)
    if share.value <= _MUCH_LEFT_OUT:
        return None
    found = f"the model cannot read {share} of the reviews, so they are left out."
    return Message(found, "For other languages, give {accurate}.", code="unreadable_reviews", accurate=True)


def coverage(findings: Findings) -> str:
    """How much a ranking of the topics leaves out."""
    covered = Share(findings.counts.unhappy_with_topic, findings.counts.unhappy)
    return f"{covered} of the unhappy reviews complain of one of the report's topics."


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


def _over_time(findings: Findings) -> list[Sentence]:
    counts, column = findings.counts, findings.date_column
    if column and counts.undated == counts.reviews:
        return [Sentence(f"No date in “{column}” is understood, so there is no trend to show.")]
    verdict, *others = over_time(findings.history)
    if column and counts.undated > _WORTH_SAYING * counts.reviews:
        undated = f" That leaves out {counts.undated:,} of the {counts.reviews:,} reviews"
        verdict = Sentence(verdict, f"{undated}, whose date in “{column}” is missing or not understood.")
    if findings.comparison and findings.history.has_trends:
        opening, *rest = verdict.pieces
        verdict = Sentence(f"Taking all the reviews together, {verdict[0].lower()}{str(opening)[1:]}", *rest)
    return [verdict, *others]


def _news(findings: Findings) -> list[Sentence]:
    complaints = findings.side("complaint")
    told = list(news(findings.history, {theme.topic.name: theme.trend for theme in complaints}))
    if new := [theme for theme in complaints if theme.is_new]:
        told.insert(0, Sentence(f"New{', and not in the list' * findings.are_topics_listed}: ", _sized(new), "."))
    return told


def _worst_group(findings: Findings) -> str | None:
    """That of the first column that has one."""
    for column, groups in findings.standouts.items():
        if worst := next((one for one in groups if one.is_worse), None):
            return standing_out(findings.history, column, worst)
    columns = [column for column in findings.standouts if len(findings.groups[column]) > 1]
    if findings.history.verdict in ("worse", "better"):
        # Versions follow each other, so few share their dates. The verdict says if the change came with one.
        columns = [column for column in columns if column not in version_columns(columns)]
    if not columns or findings.counts.reviews < FEW:
        return None
    when = " of the same dates" * findings.history.has_trends
    return f"By {listed(columns, 'or')}, no group is clearly more unhappy than the others{when}."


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
    reviews = joined([Sentence(number(EVERY, unhappy.whole, "review")), scope(findings.selection)])
    going_by = f" unhappy, going by {judged_by(findings)}"
    if not unhappy.part:
        only = joined(["The one review", scope(findings.selection), "is not"])
        return Sentence(Sentence("None of the ", reviews, " is") if unhappy.whole > 1 else only, going_by)
    opening = Sentence(number(UNHAPPY, unhappy.part), " of ", reviews, " is" if unhappy.part == 1 else " are", going_by)
    return Sentence(opening, ": ", Figure(str(unhappy), UNHAPPY, unhappy.part, EVERY), f" (likely {unhappy.span})")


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
    if counts.reviews < FEW:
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
    sides = Selection(compared="second"), Selection(compared="first")

    def against(about: Selection, contrast: Contrast) -> Sentence:
        shares = map(share_of, (about, about), sides, (contrast.second, contrast.first))
        return joined(shares, " against ")

    opening = f"Against {first}, the unhappy share for {second} is {verdict}: "
    dates = f"That is over the dates that they share, {days_in_words(*comparison.dates)}." if comparison.dates else ""
    doubt = "They were mostly reviewed at different times, so the cause may be the time." * comparison.are_apart
    yield joined([Sentence(opening, against(UNHAPPY, unhappy), f", or {unhappy.difference}."), dates, doubt])
    clear = [one for one in comparison.topics if one.kind == "complaint" and one.is_clear]
    sentences = []
    for amount, sign in (("more", 1), ("fewer", -1)):
        found = [
            Sentence(f"“{one.topic}” (", against(Selection(kind=one.kind, topic=one.topic or ""), one), ")")
            for one in clear
            if sign * one.difference.value > 0
        ]
        sentences += [Sentence(f"For {second}, {amount} complain about ", listed(found[:_NAMED]), ".")] if found else []
    yield joined(sentences)


def _about_what(findings: Findings) -> str | None:
    complaints, praise = findings.side("complaint"), findings.side("praise")[:_NAMED]
    if complaints:
        return Sentence(f"People complain {'most ' * bool(findings.to_fix)}about ", _sized(complaints), ".")
    if findings.counts.unhappy:
        if findings.are_topics_listed:
            return "No complaint mentions a listed topic."
        return "No subject comes up in enough complaints to name."
    return f"People most often praise {listed(list(map(_named, praise)))}." if praise else None


def _costliest(findings: Findings) -> str | None:
    first = next(iter(findings.to_fix), None)
    if not (first and first.cost and first.cost.low > 0):
        return None
    value, low, high = (f"{100 * number:.1f}" for number in first.cost)
    return (
        f"The costliest is {_named(first)}: it goes with {value} points of the unhappy share (likely {low} to {high})."
    )


def _sized(themes: list[Theme]) -> Sentence:
    sizes = [(_named(one), number(one.reviews, one.share.part, "review")) for one in themes[:_NAMED]]
    return listed([Sentence(f"{name} (", size, ")") for name, size in sizes])


def _doubt_of_topics(findings: Findings) -> str | None:
    counts = findings.counts
    if findings.are_topics_listed or counts.unreadable_with_stars <= _MUCH_LEFT_OUT * counts.reviews:
        return None
    return "In the reviews that the model cannot read, only common complaints are found, and only in some languages."


def _named(theme: Theme) -> str:
    return f"“{theme.topic.name}”"
