"""A history in plain English. The first sentence says what the verdict says."""

from collections.abc import Iterator, Mapping

from lifesent.analysis.listener import counted
from lifesent.report.shares import Share
from lifesent.report.trends.changes import FALSE_ALARMS
from lifesent.report.trends.history import History
from lifesent.report.trends.mix import GroupShift
from lifesent.report.trends.periods import days_in_words, in_words, periods_in_words
from lifesent.report.trends.standouts import Standout
from lifesent.report.trends.timeline import Shift, Stretch, Trend
from lifesent.report.wording import EVERY, UNHAPPY, Figure, Sentence, joined, listed, number, share_of
from lifesent.workspace.selection import Selection

_NAMED = 3
_ERRORS_TO_BE_FOUND = 4.0
"""A step in the middle of a year is found about two times in three if it is this many standard errors high."""
_BLIND_SPOT = 0.1
_MANY_COPIES = 1.25


def over_time(history: History) -> list[Sentence]:
    """The verdict, and then what came before and what undermines it."""
    return [joined(_verdict(history)), *map(Sentence, _doubts(history))]


def news(history: History, complaints: Mapping[str, Trend]) -> Iterator[Sentence]:
    """The complaints that rose in the recent periods, and those that had a burst, by how many more there were."""
    rises = {name: one.now for name, one in complaints.items() if one.now and one.now.direction > 0}
    bursts = {name: burst for name, one in complaints.items() if (burst := one.burst) and burst.direction > 0}
    bursts = {name: burst for name, burst in bursts.items() if complaints[name].is_burst_over or name not in rises}
    for shifts, also in ((rises, "rose too"), (bursts, "also had a burst")):
        if shifts:
            name, *others = sorted(shifts, key=lambda name: -shifts[name].excess)[:_NAMED]
            about, shift = Selection(kind="complaint", topic=name), shifts[name]
            told = _moved(history, about, shift) if shifts is rises else _burst(history, about, complaints[name], shift)
            more = f"Those about {listed([f'“{one}”' for one in others])} {also}." if others else None
            yield joined([Sentence(f"Complaints about “{name}” ", told, "."), _by_mix(history, about, shift), more])


def course(history: History, trend: Trend) -> str:
    """The caption of a topic's chart."""
    told = []
    if (now := trend.now) and (now.direction or now.mix):
        told.append(f"It {_moved(history, EVERY, now)}{', with the mix of reviews' * bool(now.mix)}.")
    if trend.burst and trend.burst.direction > 0:
        told.append(f"It {_burst(history, EVERY, trend, trend.burst)}.")
    return " ".join(told) or f"No lasting change{_lately(history)}."


def standing_out(history: History, column: str, group: Standout) -> Sentence:
    """Of the worst group."""
    since, until = group.dates or (None, None)
    among, cell = history.counted._replace(since=since, until=until), {column: [group.value]}
    own = share_of(UNHAPPY, among._replace(where=cell), group.unhappy)
    others = share_of(UNHAPPY, among._replace(but=Selection(where=cell)), group.others)
    when = f" over the dates that they share, {days_in_words(*group.dates)}" if group.dates else ""
    opening = f"By {column}, “{group.value}” stands out: "
    return Sentence(opening, own, " are unhappy, against ", others, f" for the others{when}.")


def method_notes(history: History) -> list[str]:
    """How changes were called."""
    if not history.recent:
        return []
    periods, recent = history.periods, history.recent
    notes = [
        f"The verdict is on the reviews {periods_in_words(periods[recent[0]], periods[recent[-1]])}. A change is "
        f"called only if it survives a correction for the {1 + len(history.themes):,} series and "
        f"{counted(len(recent), periods[0].unit)} that were compared. Where nothing has changed, "
        f"under {FALSE_ALARMS:.0%} of reports call one."
    ]
    for thin in (periods[: history.settled.start], periods[history.settled.stop :]):
        if thin and not history.missing:
            notes.append(f"The reviews {periods_in_words(thin[0], thin[-1])} are too few to count in the verdict.")
    return notes


def _verdict(history: History) -> Iterator[str | None]:
    trend, verdict, lately = history.trend, history.verdict, _lately(history)
    if verdict == "unknown" or not (now := trend.now):
        yield _why_unknown(history)
        return
    opening = {
        "steady": f"There is no {'lasting' if trend.burst or trend.between else 'clear'} change{lately}: ",
        "mix": f"The mix of reviews has changed{lately}: ",
    }.get(verdict, f"{'Like for like, it' if now.mix else 'It'} has got {verdict}{lately}: ")
    yield Sentence(opening, "the unhappy share ", _moved(history, UNHAPPY, now), ".")
    yield _by_mix(history, UNHAPPY, now)
    if history.release:
        column, version, share = history.release
        its = share_of(UNHAPPY, history.during(now.after)._replace(where={column: [version]}), share)
        yield Sentence(f"The change came with {column} “{version}”, where ", its, " are unhappy.")
    if trend.between:
        furthest = max(trend.between, key=lambda one: abs(one.share.value - now.after.share.value))
        levels = [_level(history, UNHAPPY, one) for one in dict.fromkeys([furthest, trend.between[-1]])]
        yield Sentence("In between it was ", listed(levels), ".")
    elif verdict == "steady":
        reviews = now.before.share.whole + now.after.share.whole
        middle = (now.before.share.part + now.after.share.part + 2) / (reviews + 4)
        missed = _ERRORS_TO_BE_FOUND * 2 * (history.clump * middle * (1 - middle) / reviews) ** 0.5
        if missed >= _BLIND_SPOT:
            yield f"With so few reviews, a change of under about {5 * round(20 * missed)} points could be missed."
    # A burst at the end of the file may be the present level's own rise.
    is_told = not trend.is_burst_over and (now.direction > 0 or history.early_sign)
    if trend.burst and trend.burst.direction > 0 and not is_told:
        yield Sentence("It ", _burst(history, UNHAPPY, trend, trend.burst), ".")


def _why_unknown(history: History) -> str:
    if not history.periods:
        return "No dates were found, so there is no trend to show."
    if not history.has_trends:
        return f"All the dates are {history.periods[0].when}, so there is no trend to show."
    if len(history.settled) == 1 and not history.missing:
        return f"Nearly all the dates are {history.periods[history.settled.start].when}, so there is no trend to show."
    return f"There are too few dated reviews{_lately(history)} to tell the trend."


def _lately(history: History) -> str:
    return " in the last year of the data" if history.recent.start > history.settled.start else ""


def _level(history: History, about: Selection, stretch: Stretch) -> Sentence:
    when = periods_in_words(stretch.first, stretch.last).partition(" ")[2]
    return Sentence(share_of(about, history.during(stretch), stretch.share), f" ({when})")


def _moved(history: History, about: Selection, shift: Shift) -> Sentence:
    before, after = _level(history, about, shift.before), _level(history, about, shift.after)
    if not (shift.direction or shift.mix):
        return Sentence("was ", before, " and then ", after)
    verb = "went" if shift.mix else "rose" if shift.direction > 0 else "fell"
    return Sentence(f"{verb} from ", before, " to ", after)


def _burst(history: History, about: Selection, trend: Trend, burst: Shift) -> Sentence:
    when = periods_in_words(burst.after.first, burst.after.last)
    opening = f"had a burst {when}: " if trend.is_burst_over else f"jumped in the last days, {when}: "
    during = share_of(about, history.during(burst.after), burst.after.share)
    return Sentence(opening, during, ", after ", _level(history, about, burst.before))


def _by_mix(history: History, about: Selection, shift: Shift) -> Sentence | None:
    if not (mix := shift.mix):
        return None

    def within(stretch: Stretch, group: GroupShift) -> Selection:
        return history.during(stretch)._replace(where={mix.column: [group.value]})

    def size(stretch: Stretch, own: Share) -> Figure:
        share = Share(own.whole, stretch.share.whole)
        return Figure(str(share), within(stretch, mix.mover), own.whole, history.during(stretch))

    def went(group: GroupShift) -> Sentence:
        before = share_of(about, within(shift.before, group), group.before)
        after = share_of(about, within(shift.after, group), group.after)
        return Sentence(f"“{group.value}” went from ", before, " to ", after)

    sizes = size(shift.before, mix.mover.before), " to ", size(shift.after, mix.mover.after)
    growth = Sentence(f"By {mix.column}, “{mix.mover.value}” went from ", *sizes, " of all reviews.")
    if not mix.groups:
        return Sentence(growth, " No group has reviews at both times.")
    opening = " Within the groups, " + "there is no clear change: " * shift.is_mix
    return Sentence(growth, opening, listed(list(map(went, mix.groups[:2]))), ".")


def _doubts(history: History) -> Iterator[str]:
    if step := history.earlier_step:
        yield Sentence(
            "Earlier, it ", _moved(history, UNHAPPY, step), ", with the mix of reviews" * bool(step.mix), "."
        )
    if history.missing:
        rating, gap = history.missing
        when, reviews = periods_in_words(gap.first, gap.last), number(history.during(gap), gap.share.whole, "review")
        doubt = "The export seems to have only some ratings for that time, so the verdict leaves it out."
        yield Sentence("None of the ", reviews, f" {when} is rated {rating}. {doubt}")
    elif late := history.early_sign:
        doubt = "That is an early sign at most, and is not in the verdict."
        yield Sentence("At the very end it is ", _level(history, UNHAPPY, late), f". {doubt}")
    if pasted := history.pasted:
        if len(pasted) == 1:
            yield f"One review stands {pasted[0]:,} times. The trends count it once."
        else:
            yield f"{len(pasted):,} reviews stand {sum(pasted):,} times in all. The trends count each once."
    if history.has_trends and history.clump >= _MANY_COPIES:
        yield "Many rows repeat another of the same day. They all count, but not as more evidence of a change."
    if strays := history.strays:
        dates = " to ".join(map(in_words, sorted({strays.first, strays.last})))
        yield f"Left out of the trends for a stray date: {counted(strays.reviews, 'review')}, dated {dates}."
