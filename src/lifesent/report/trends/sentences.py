"""A history in plain English. The first sentence says what the verdict says."""

from collections.abc import Iterator, Mapping, Sequence

from lifesent.analysis.listener import counted
from lifesent.report.shares import Share, percent
from lifesent.report.trends.bursts import Burst
from lifesent.report.trends.changes import FALSE_ALARMS
from lifesent.report.trends.history import History
from lifesent.report.trends.mix import GroupShift, Mix
from lifesent.report.trends.periods import days_in_words, in_words, periods_in_words
from lifesent.report.trends.sample import Breakdown, Sample
from lifesent.report.trends.standouts import standouts
from lifesent.report.trends.timeline import Stretch, Trend

_NAMED = 3
_ERRORS_TO_BE_FOUND = 4.5
"""A step in the middle of a year is found about two times in three if it is this many standard errors high."""
_BLIND_SPOT = 0.1
_MANY_COPIES = 1.25


def over_time(history: History, complaints: Mapping[str, Trend]) -> list[str]:
    """The verdict, what undermines it, and the complaints that rose."""
    sentences: list[str | None] = [verdict_in_words(history), *_doubts(history)]
    if history.has_trends:
        sentences += [_rising(history, complaints), _passing(history, complaints)]
    return list(filter(None, sentences))


def verdict_in_words(history: History) -> str:
    """With any mix behind it, and the latest step, peak, dip or burst."""
    return " ".join(_verdict(history))


def course(history: History, trend: Trend) -> str:
    """The caption of a trend's chart."""
    sentences = [f"It {_ends(history, trend)}.", *_between(history, trend)] if len(trend.stretches) > 1 else []
    if trend.burst:
        sentences.append(f"It {_burst(trend.burst)}.")
    return " ".join(sentences) or "No clear change."


def where(sample: Sample, breakdowns: Sequence[Breakdown]) -> str | None:
    """The worst group of the first column that has one."""
    for breakdown in breakdowns:
        if worst := next((one for one in standouts(sample, breakdown) if one.is_worse), None):
            share = f"{worst.unhappy} of its {worst.unhappy.whole:,} reviews are unhappy"
            when = " at the same time" if sample.days.any() and not worst.is_alone else ""
            doubt = " Few others were reviewed at the same time, so the cause may be the time." * worst.is_alone
            others = f"against {percent(worst.others)} of the others{when}"
            return f"By {breakdown.column}, “{worst.value}” stands out: {share}, {others}.{doubt}"
    return None


def method_notes(history: History) -> list[str]:
    """How changes were called."""
    if not history.has_trends:
        return []
    unit = history.periods[0].unit
    notes = [
        f"A change is called only if it survives a correction for the {1 + len(history.themes):,} series and "
        f"{counted(len(history.settled), unit)} that were compared. Where nothing has changed, "
        f"at most {FALSE_ALARMS:.0%} of reports call one."
    ]
    for thin in (history.periods[: history.settled.start], history.periods[history.settled.stop :]):
        if thin:
            notes.append(f"The reviews {periods_in_words(thin[0], thin[-1])} are too few to count in the verdict.")
    return notes


def listed(items: Sequence[str], last: str = "and") -> str:
    """Such as "a, b and c"."""
    return f" {last} ".join(filter(None, (", ".join(items[:-1]), items[-1])))


def _verdict(history: History) -> Iterator[str]:
    trend = history.trend
    match history.verdict:
        case "unknown":
            yield _why_unknown(history)
            return
        case "steady" if len(trend.stretches) == 1:
            yield from _no_change(history)
        case "steady":
            yield f"There is no lasting change: the unhappy share {_ends(history, trend)}."
        case "mix":
            yield f"The mix of reviews has changed, and with it the unhappy share, which {_ends(history, trend)}."
        case verdict:
            yield f"It has got {verdict}: the unhappy share {_ends(history, trend)}."
    if history.mix:
        yield _by_mix(history.mix, trend)
    yield from _between(history, trend)
    if trend.burst and not _is_told(history, trend):
        yield f"It {_burst(trend.burst)}."


def _why_unknown(history: History) -> str:
    if not history.periods:
        return "No dates were found, so there is no trend to show."
    if not history.has_trends:
        return f"All the dates are {history.periods[0].when}, so there is no trend to show."
    if len(history.settled) == 1:
        return f"Nearly all the dates are {history.periods[history.settled.start].when}, so there is no trend to show."
    reviews = counted(sum(share.whole for share in history.trend.shares), "dated review")
    return f"With only {reviews}, the trend cannot be told."


def _no_change(history: History) -> Iterator[str]:
    share, kind = history.trend.stretches[0].share, "lasting" if history.trend.burst else "clear"
    last = history.periods[history.settled[-1] if history.early_sign else -1]
    yield f"The unhappy share shows no {kind} change from {history.periods[0]} to {last}."
    middle = (share.part + 2) / (share.whole + 4)
    missed = _ERRORS_TO_BE_FOUND * 2 * (history.clump * middle * (1 - middle) / share.whole) ** 0.5
    if missed >= _BLIND_SPOT:
        yield f"With {share.whole:,} reviews, a change of under about {5 * round(20 * missed)} points could be missed."


def _ends(history: History, trend: Trend) -> str:
    """The first level and the present one."""
    start, present = trend.stretches[0], trend.stretches[-1]
    verb = "rose" if trend.direction > 0 else "fell"
    if trend.is_sudden and trend.direction:
        return f"{verb} from {start.share} to {present.share} {history.periods[present.first].when}"
    then, now = (f"{one.share} ({_when(history, one).partition(' ')[2]})" for one in (start, present))
    if not trend.direction:
        return f"began at {then} and ends at {now}"
    return f"{verb}{' gradually' * trend.is_gradual} from {then} to {now}"


def _between(history: History, trend: Trend) -> Iterator[str]:
    """The latest step, and any peak or dip."""
    if len(trend.stretches) < 3 or trend.is_gradual:
        return
    previous, present = trend.stretches[-2:]
    turns = {one: name for one, name in ((trend.peak, "a peak of"), (trend.dip, "a dip to")) if one}
    told = {one: f"{name} {one.share} {_when(history, one)}" for one, name in sorted(turns.items())}
    kind = "rise" if present.share.value > previous.share.value else "fall"
    if previous not in told:
        yield f"The latest step was a {kind} from {previous.share} {history.periods[present.first].when}."
    elif trend.direction:
        yield f"The latest step was a {kind}, after {told.pop(previous)}."
    if told:
        yield f"In between came {listed(list(told.values()))}."


def _burst(burst: Burst) -> str:
    size = f"{burst.during} ({burst.during.part:,} of {burst.during.whole:,} reviews)"
    when = days_in_words(burst.first, burst.last)
    if burst.is_over:
        return f"had a burst {when}: {size}, against {burst.around} before and after"
    return f"jumped in the last days, {when}: {size}, against {burst.around} before"


def _is_told(history: History, trend: Trend) -> bool:
    """Whether a burst at the end of the file is the present level's own rise."""
    if not trend.burst or trend.burst.is_over:
        return False
    return trend.direction > 0 or (trend is history.trend and history.early_sign is not None)


def _by_mix(mix: Mix, trend: Trend) -> str:
    kind, mover = "rise" if trend.direction > 0 else "fall", mix.mover
    start, present = trend.stretches[0].share, trend.stretches[-1].share
    if mix.is_release:
        return f"The {kind} came with {mix.column} “{mover.value}”, of whose reviews {mover.present} are now unhappy."
    growth = f"{Share(mover.start.whole, start.whole)} to {Share(mover.present.whole, present.whole)} of all"
    cause = f"comes from more reviews of {mix.column} “{mover.value}” ({growth})"
    if not mix.is_all:
        points = 100 * mix.like_for_like
        if mix.moved and mix.moved.value and points * trend.direction < 1:
            return f"Part of the {kind} {cause}, but {_shift(mix.moved)} unhappy by itself."
        return f"Part of the {kind} {cause}. Like for like, the change is {points:+z.0f} points."
    groups = [_shift(one) for one in mix.groups[:_NAMED] if one.value]
    detail = f": {listed(groups)} unhappy" if groups else ""
    return f"The {kind} {cause}. Like for like, there is no clear {kind}{detail}."


def _shift(group: GroupShift) -> str:
    return f"“{group.value}” went from {group.start} to {group.present}"


def _doubts(history: History) -> Iterator[str]:
    if late := history.early_sign:
        first, last = history.periods[history.settled.stop], history.periods[-1]
        yield (
            f"Of the last {counted(late.whole, 'review')}, {periods_in_words(first, last)}, {late.part:,} "
            f"{'is' if late.part == 1 else 'are'} unhappy. That is an early sign at most, and is not in the verdict."
        )
    if pasted := history.pasted:
        if len(pasted) == 1:
            yield f"One long review stands {pasted[0]:,} times. The trends count it once."
        else:
            yield f"{len(pasted):,} long reviews stand {sum(pasted):,} times in all. The trends count each once."
    if history.has_trends and history.clump >= _MANY_COPIES:
        yield "Many rows repeat another of the same day. They all count, but not as more evidence of a change."
    if strays := history.strays:
        dates = " to ".join(map(in_words, sorted({strays.first, strays.last})))
        yield f"Left out of the trends for a stray date: {counted(strays.reviews, 'review')}, dated {dates}."


def _rising(history: History, complaints: Mapping[str, Trend]) -> str | None:
    rises = {
        name: trend.stretches[-1].share.value - trend.stretches[0].share.value
        for name, trend in complaints.items()
        if trend.direction > 0
    }
    if not rises:
        return None
    first, *others = sorted(rises, key=lambda name: -rises[name])[:_NAMED]
    also = f" Those about {_quoted(others)} rose too." if others else ""
    return f"Complaints about “{first}” {_ends(history, complaints[first])}.{also}"


def _passing(history: History, complaints: Mapping[str, Trend]) -> str | None:
    """The bursts and peaks, by how many more complaints they brought."""
    found: list[tuple[float, str, str]] = []
    for name, trend in complaints.items():
        if (burst := trend.burst) and not _is_told(history, trend):
            found.append((burst.during.part - burst.around.value * burst.during.whole, name, _burst(burst)))
        elif (peak := trend.peak) and trend.direction <= 0:
            now = trend.stretches[-1].share
            told = f"had a peak of {peak.share} {_when(history, peak)}, and are now at {now}"
            found.append((peak.share.part - now.value * peak.share.whole, name, told))
    if not found:
        return None
    (_, name, told), *others = sorted(found, reverse=True)[:_NAMED]
    also = f" Those about {_quoted([other for _, other, _ in others])} also had a peak." if others else ""
    return f"Complaints about “{name}” {told}.{also}"


def _when(history: History, stretch: Stretch) -> str:
    return periods_in_words(history.periods[stretch.first], history.periods[stretch.last])


def _quoted(names: Sequence[str]) -> str:
    return listed([f"“{name}”" for name in names])
