"""Which reviews an address asks for, and the menus that change it. Each option's value is a piece of its query."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urlencode

from pydantic import BaseModel, Field

from lifesent.errors import LifesentError
from lifesent.report.live.menus import Menus
from lifesent.report.live.views import BY_SEARCH, BY_TOPIC, live_sides
from lifesent.report.question import Question
from lifesent.report.sentences import scope
from lifesent.report.trends.periods import UNITS, Unit
from lifesent.web.routes.fields import Short, Shorts
from lifesent.workspace.selection import COMPARED, Selection, days_of, selection_of
from lifesent.workspace.verdicts import Judge

_COLUMNS_IN_VIEW = 2
MOST_OPTIONS = 200
"""A column with more values gets a field to type in, which suggests them."""
_SIDES = ("First", "Second")
Options = Mapping[str, str]
"""Each option's piece of a query, with its text."""


class Narrowing(BaseModel):
    """Which reviews. A review must meet all of it."""

    where: Shorts = Field([], description="COLUMN=VALUE")
    since: Short = Field("", description="A day, month, quarter or year: 2024-03-05, 2024-03, 2024-Q1 or 2024.")
    until: Short = ""
    topic: Short = ""
    search: Short = Field("", description='Whole words, "a phrase", or a start such as refund*.')
    judge_by: Judge = "stars"

    def values_by_column(self) -> dict[str, list[str]]:
        asked: dict[str, list[str]] = {}
        for column, _, value in (cell.partition("=") for cell in self.where):
            asked.setdefault(column.replace("%3D", "="), []).append(value)
        return asked


class View(Narrowing):
    """The options of `lifesent report`, and a topic or a search."""

    by: Shorts = []
    period: Unit | None = None
    compare: list[Short] = Field(
        [], max_length=2, description="Two periods, or two of COLUMN=VALUE, of topic:NAME or of search:WORDS."
    )

    def question(self) -> Question:
        selection = selection_of(self.values_by_column(), self.since or None, self.until or None)
        selection = selection._replace(topic=self.topic, search=self.search.strip())
        return Question(self.by, None, self.judge_by, self.period, selection, live_sides(self.compare))

    def query(self, prefix: str = "") -> str:
        """Its address's query, with a prefix before each key."""
        return urlencode({prefix + key: value for key, value in self.model_dump(exclude_defaults=True).items()}, True)


class Menu(NamedTuple):
    """`groups` has the options under their headings. The heading "" is not shown."""

    label: str
    groups: Mapping[str, Options]
    chosen: str = ""
    typed: tuple[str, str, str] | None = None
    """If it is a field for a column's value: its key in the query, what stands before the value, and the value."""
    days: tuple[str, str] | None = None
    """If it is the menu of periods: the first and the last day, or ""."""


class ReportBar(NamedTuple):
    shown: list[Menu]
    more: list[Menu]
    comparisons: dict[str, list[Menu]]
    """For each thing that can be compared, its two sides."""
    compared: str
    """The key of the one in use, "Searches", or ""."""
    searches: list[str]


class ReviewsBar(NamedTuple):
    shown: list[Menu]
    kept: str
    """The part of the query that no menu has."""
    chips: list[tuple[str, Selection]]
    """Each of those parts in words, with the filter that lacks it."""


def of_report(menus: Menus, view: View) -> ReportBar:
    """Whatever the address asks for is in a menu, even if the menu would not offer it."""
    topics = _menu("Topic", {_piece(topic=name): name for name in menus.topics}, _piece(topic=view.topic), view.topic)
    columns = _column_menus(menus, view.values_by_column())
    grouped = {_piece(by=name): name for name in menus.columns}
    settings = [
        _menu("Group by", grouped, _piece(by=view.by), ", ".join(view.by), "Automatic"),
        _menu("Trend by", {_piece(period=one): one for one in UNITS}, _piece(period=view.period), "", "Automatic"),
        _menu("Judge by", {"judge_by=text": "Text"}, "judge_by=text" * (view.judge_by == "text"), "", "Stars, if any"),
    ]
    comparisons = {name: _two_sides(groups, view.compare) for name, groups in _comparable(menus).items()}
    for column, values in menus.columns.items():
        if len(values) > MOST_OPTIONS and "=" not in column:
            comparisons[f"By {column}"] = _two_typed_sides(column, view.compare)
    compared = next((name for name, sides in comparisons.items() if all(side.chosen for side in sides)), "")
    searches = [side.removeprefix(BY_SEARCH) for side in view.compare if side.startswith(BY_SEARCH)]
    if view.compare and not (compared or searches):
        compared = "As in the address"
        comparisons[compared] = _two_sides({"": {_piece(compare=side): side for side in view.compare}}, view.compare)
    return ReportBar(
        shown=[*_period_menu(menus, view.since, view.until), *columns[:_COLUMNS_IN_VIEW], topics],
        more=[*columns[_COLUMNS_IN_VIEW:], *settings],
        comparisons=comparisons,
        compared="Searches" if searches else compared,
        searches=[*searches, "", ""][:2],
    )


def within(view: View, wanted: Selection) -> tuple[View, Selection]:
    """The same reviews, with all that can be moved from the report's filter to the list's, where a menu shows it."""
    outer = view.question().selection
    wanted = wanted._replace(
        where={**outer.where, **wanted.where},
        since=max(filter(None, (outer.since, wanted.since)), default=None),
        until=min(filter(None, (outer.until, wanted.until)), default=None),
        search=f"{outer.search} {wanted.search}".strip(),
    )
    moved: dict[str, object] = {"where": [], "since": "", "until": "", "search": ""}
    if not (wanted.topic or wanted.subject):
        wanted, moved["topic"] = wanted._replace(topic=view.topic), ""
    return view.model_copy(update=moved), wanted


def of_reviews(menus: Menus, wanted: Selection, question: Question, view: str) -> ReviewsBar:
    """`view` is the part of the query that names the report."""
    about = Selection(kind=wanted.kind, topic=wanted.topic, subject=wanted.subject)
    topics = {
        heading: {Selection(kind=kind, topic=name).query: name for name in menus.topics}
        for heading, kind in (("Complaints", "complaint"), ("Praise", "praise"))
    }
    verdicts = {_piece(verdict=name): name.capitalize() for name in ("unhappy", "neutral", "happy", "unreadable")}
    asked = {column: list(values) for column, values in wanted.where.items()}
    columns = [menu for at, menu in enumerate(_column_menus(menus, asked)) if at < _COLUMNS_IN_VIEW or menu.chosen]
    shown = [
        _grouped("Topic", topics, about.query, wanted.topic or wanted.subject or wanted.kind),
        _menu("Counted as", verdicts, _piece(verdict=wanted.verdict), wanted.verdict),
        *_period_menu(menus, str(wanted.since or ""), str(wanted.until or "")),
        *columns,
    ]
    sides = dict(zip(COMPARED, (name for name, _ in question.compare), strict=False))
    chips = [
        (wanted.by_stars and f"Rated {wanted.by_stars}", wanted._replace(by_stars="")),
        (wanted.by_text and f"Text reads {wanted.by_text}", wanted._replace(by_text="")),
        (sides.get(wanted.compared, wanted.compared), wanted._replace(compared="")),
        ("Without pasted copies and stray dates" * wanted.trend, wanted._replace(trend=False)),
        (f"Except those {scope(wanted.but)}" if wanted.but else "", wanted._replace(but=None)),
    ]
    rest = Selection(by_stars=wanted.by_stars, by_text=wanted.by_text, compared=wanted.compared, trend=wanted.trend)
    return ReviewsBar(shown, f"{view}&{rest._replace(but=wanted.but).query}", [chip for chip in chips if chip[0]])


def _piece(**values: object) -> str:
    return urlencode({key: value for key, value in values.items() if value}, True, errors="replace")


def _cell(column: str, value: str) -> str:
    return f"{column.replace('=', '%3D')}={value}"


def _menu(label: str, options: Options, chosen: str, in_words: str, default: str = "Any") -> Menu:
    return _grouped(label, {"": options}, chosen, in_words, default)


def _grouped(label: str, groups: Mapping[str, Options], chosen: str, in_words: str, default: str = "Any") -> Menu:
    is_offered = not chosen or any(chosen in options for options in groups.values())
    first = {"": default, **({} if is_offered else {chosen: in_words}), **groups.get("", {})}
    return Menu(label, {"": first} | {heading: options for heading, options in groups.items() if heading}, chosen)


def _period_menu(menus: Menus, since: str, until: str) -> list[Menu]:
    groups = {
        unit: {_piece(since=days_of(name)[0], until=days_of(name)[1]): label for name, label in periods}
        for unit, periods in menus.periods.items()
    }
    # An address may name a month, and a field for a day needs its end.
    with suppress(LifesentError):
        since, until = (when and str(days_of(when)[end]) for end, when in enumerate((since, until)))
    chosen, in_words = _piece(since=since, until=until), f"{since or '…'} to {until or '…'}"
    return [_grouped("Period", groups, chosen, in_words)._replace(days=(since, until))] if groups or chosen else []


def _column_menus(menus: Menus, asked: Mapping[str, Sequence[str]]) -> list[Menu]:
    columns = dict.fromkeys([*menus.columns, *asked])
    return [_column_menu(column, menus.columns.get(column, ()), asked.get(column, ())) for column in columns]


def _column_menu(column: str, values: Sequence[str], asked: Sequence[str]) -> Menu:
    chosen = _piece(where=[_cell(column, value) for value in asked])
    if len(values) > MOST_OPTIONS and len(asked) < 2 and all(asked):
        return Menu(column, {}, chosen, ("where", _cell(column, ""), "".join(asked)))
    options = {_piece(where=_cell(column, value)): value for value in values[:MOST_OPTIONS]}
    return _menu(column, options, chosen, " or ".join(asked) or "(blank)")


def _comparable(menus: Menus) -> dict[str, dict[str, Options]]:
    def sides(pairs: Iterable[tuple[str, str]]) -> Options:
        return {_piece(compare=side): text for side, text in pairs}

    things = {"Periods": {unit: sides(periods) for unit, periods in menus.periods.items()}}
    for column, values in menus.columns.items():
        if "=" not in column and len(values) <= MOST_OPTIONS:
            things[f"By {column}"] = {"": sides((f"{column}={value}", value) for value in values)}
    things["Topics"] = {"": sides((BY_TOPIC + name, name) for name in menus.topics)}
    return {name: groups for name, groups in things.items() if sum(map(len, groups.values())) > 1}


def _two_typed_sides(column: str, compare: Sequence[str]) -> list[Menu]:
    prefix = _cell(column, "")
    values = [side.removeprefix(prefix) if side.startswith(prefix) else "" for side in [*compare, "", ""][:2]]
    return [Menu(label, {}, value, ("compare", prefix, value)) for label, value in zip(_SIDES, values, strict=True)]


def _two_sides(groups: Mapping[str, Options], compare: Sequence[str]) -> list[Menu]:
    offered = {piece for options in groups.values() for piece in options}
    chosen = [piece if (piece := _piece(compare=side)) in offered else "" for side in [*compare, "", ""][:2]]
    return [_grouped(label, groups, piece, "", "Choose") for label, piece in zip(_SIDES, chosen, strict=True)]
