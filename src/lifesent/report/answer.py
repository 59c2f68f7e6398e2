"""A report in sentences: the answer, and what was counted."""

from collections.abc import Iterator, Sequence

from lifesent.analysis.listener import counted
from lifesent.report.changes import FALSE_ALARMS, Change
from lifesent.report.findings import Findings, Group, Theme
from lifesent.report.periods import in_words
from lifesent.report.shares import Share

FEW_REVIEWS = 30
_NAMED = 3
_FOR_OTHER_LANGUAGES = "For other languages, add the encoder."
_MUCH_LEFT_OUT = 0.1


def answer(findings: Findings) -> list[str]:
    """How many are unhappy, about what, and whether it is getting worse."""
    if not findings.counts.reviews:
        return [f"No review can be judged, in {counted(findings.counts.rows, 'row')}."]
    sentences = [_how_many(findings), _about_what(findings), *_over_time(findings), _where(findings)]
    return list(filter(None, sentences))


def caveat(findings: Findings) -> str | None:
    """What a reader must know before trusting the answer."""
    counts = findings.counts
    doubts = []
    if counts.unreadable > _MUCH_LEFT_OUT * (counts.reviews + counts.unreadable):
        share = Share(counts.unreadable, counts.reviews + counts.unreadable)
        doubts.append(f"The model cannot read {share} of the reviews, so they are left out. {_FOR_OTHER_LANGUAGES}")
    if 0 < counts.reviews < FEW_REVIEWS:
        doubts.append(f"With only {counted(counts.reviews, 'review')}, every share here is a rough one.")
    return " ".join(doubts) or None


def notes(findings: Findings) -> list[str]:
    """What the figures count, and what was left out or sampled."""
    return [*_of_rows(findings), *_of_topics(findings), *_of_dates(findings)]


def step(findings: Findings, change: Change) -> str:
    """Such as "rose from 5.0% to 10% in March 2024"."""
    verb = "rose" if change.rise > 0 else "fell"
    return f"{verb} from {change.before} to {change.after} {findings.periods[change.began].when}"


def judged_by(findings: Findings) -> str:
    """Such as "their stars"."""
    if findings.judge == "text" or not findings.stars:
        return "their text"
    is_all = findings.counts.judged_by_stars == findings.counts.reviews
    return f"their {findings.stars.noun}" + ("" if is_all else ", or their text where they have none")


def _how_many(findings: Findings) -> str:
    unhappy, reviews = findings.unhappy, counted(findings.counts.reviews, "review")
    if not unhappy.part:
        nobody = f"None of the {reviews} is" if unhappy.whole > 1 else "The one review is not"
        return f"{nobody} unhappy, going by {judged_by(findings)}."
    are = "is" if unhappy.part == 1 else "are"
    share = f"{unhappy} (likely {unhappy.span})"
    return f"{unhappy.part:,} of {reviews} {are} unhappy, going by {judged_by(findings)}: {share}."


def _about_what(findings: Findings) -> str | None:
    complaints, praise = findings.side("complaint")[:_NAMED], findings.side("praise")[:_NAMED]
    if complaints:
        sizes = [f"{_named(theme)} ({counted(theme.share.part, 'review')})" for theme in complaints]
        return f"People complain most about {_listed(sizes)}."
    if findings.counts.unhappy:
        listed = findings.are_topics_listed
        return (
            "No complaint mentions a listed topic." if listed else "No subject comes up in enough complaints to name."
        )
    return f"People most often praise {_listed(list(map(_named, praise)))}." if praise else None


def _over_time(findings: Findings) -> Iterator[str]:
    if not findings.has_trends:
        reason = f"All the dates are {findings.periods[0].when}" if findings.periods else "No review has a date"
        yield f"{reason}, so there is no trend to show."
        return
    if latest := findings.trend.latest:
        verdict = "worse" if latest.rise > 0 else "better"
        earlier = len(findings.trend.changes) - 1
        history = f", after {counted(earlier, 'earlier change')}" if earlier else ""
        yield f"It has got {verdict}: the unhappy share {step(findings, latest)}{history}."
    else:
        span = f"from {findings.periods[0]} to {findings.periods[-1]}"
        yield f"The unhappy share shows no clear change {span}."
    steps = [(theme, theme.trend.latest) for theme in findings.side("complaint") if theme.trend.latest]
    rising = sorted(((theme, change) for theme, change in steps if change.rise > 0), key=lambda pair: -pair[1].rise)
    if rising:
        theme, change = rising[0]
        others = [_named(other) for other, _ in rising[1:_NAMED]]
        also = f" Those about {_listed(others)} rose too." if others else ""
        yield f"Complaints about {_named(theme)} {step(findings, change)}.{also}"


def _where(findings: Findings) -> str | None:
    """The worst group, if it is clearly worse than the rest even for one of so many."""
    for column, groups in findings.groups.items():
        if worst := max(
            (group for group in groups if _stands_out(group, findings, len(groups))), key=_least, default=None
        ):
            share = f"{worst.unhappy} of its {worst.unhappy.whole:,} reviews"
            return f"By {column}, “{worst.value}” stands out: {share} are unhappy."
    return None


def _least(group: Group) -> float:
    return group.unhappy.interval[0]


def _stands_out(group: Group, findings: Findings, compared: int) -> bool:
    own, overall = group.unhappy, findings.unhappy
    if not group.value or own.interval[0] <= overall.value:
        return False
    return compared * own.p_value(overall.without(own)) < FALSE_ALARMS


def _of_rows(findings: Findings) -> Iterator[str]:
    counts, stars = findings.counts, findings.stars
    yield f"The file has {counted(counts.rows, 'row')}. Shares are of the {counts.reviews:,} that could be judged."
    if stars and counts.judged_by_stars:
        rest = counts.reviews - counts.judged_by_stars
        others = f", and {rest:,} without any by the model's reading of their text" if rest else ""
        yield f"{counts.judged_by_stars:,} are judged by the {stars.noun} in “{stars.column}”{others}."
    else:
        yield "They are judged by the model's reading of their text, which is sometimes wrong."
    if counts.empty_text:
        rated = stars.without_text if stars else Share(0, 0)
        detail = f" Of the {rated.whole:,} with {stars.noun}, {rated} are unhappy." if stars and rated.whole else ""
        yield f"Left out for having no text: {counted(counts.empty_text, 'row')}.{detail}"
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
            yield f"No review complains of or praises {_listed(absent, 'or')}."
    elif not findings.themes:
        yield "Topics are looked for in English text, and need three reviews. A list of your own works in any language."
    elif counts.sampled_for_topics < counts.reviews:
        yield f"The topics were chosen from {counts.sampled_for_topics:,} of the reviews, and counted in all."
    if findings.themes:
        yield (
            "A review counts for a topic if a sentence that complains, or praises, has one of the topic's words. "
            "It can count for several, and a happy review can hold a complaint."
        )
    if findings.side("complaint") and counts.unhappy:
        covered = Share(counts.unhappy_with_topic, counts.unhappy)
        yield f"{covered} of the unhappy reviews complain of one of these topics."


def _of_dates(findings: Findings) -> Iterator[str]:
    column, undated = findings.date_column, findings.counts.undated
    if not findings.dates:
        found = f"No date in “{column}” is understood." if column else "No column of dates was found."
        yield f"{found} Name the date column, with dates such as 2024-01-31."
        return
    first, last = map(in_words, findings.dates)
    yield f"The dates in “{column}” run from {first} to {last}."
    if undated:
        yield f"Left out of the trends for a missing or unclear date: {counted(undated, 'review')}."
    if findings.has_trends:
        yield (
            f"A change is called only if it survives a correction for the {1 + len(findings.themes):,} series and "
            f"{len(findings.periods):,} {findings.periods[0].unit}s that were compared. Where nothing has changed, "
            f"at most {FALSE_ALARMS:.0%} of reports call one."
        )


def _named(theme: Theme) -> str:
    return f"“{theme.topic.name}”"


def _listed(items: Sequence[str], last: str = "and") -> str:
    return f" {last} ".join(filter(None, (", ".join(items[:-1]), items[-1])))
