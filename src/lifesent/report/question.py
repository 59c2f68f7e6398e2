"""What a user may ask of a report."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, get_args

from lifesent.config import suggest
from lifesent.errors import LifesentError
from lifesent.report.trends.periods import UNITS, Unit
from lifesent.topics.finding import Finder
from lifesent.topics.teachers.chat import NO_LLM, Llm
from lifesent.workspace.selection import Selection, When, selection_of
from lifesent.workspace.verdicts import Judge


class Question(NamedTuple):
    """Whatever is left out is chosen from the reviews."""

    by: Sequence[str] = ()
    finder: Finder | None = None
    judge: Judge = "stars"
    period: Unit | None = None
    selection: Selection = Selection()
    compare: Sequence[tuple[str, Selection]] = ()
    """Two parts of the selection, each with its name, or none."""
    llm: Llm = NO_LLM

    @property
    def narrowing_columns(self) -> list[str]:
        """Those that pick reviews."""
        return [name for some in (self.selection, *(side for _, side in self.compare)) for name in some.where]

    def check(self) -> None:
        """Before the work, which may be long."""
        check_choice("judge_by", self.judge, get_args(Judge))
        check_choice("period", self.period or UNITS[0], UNITS)


def sides_to_compare(given: Sequence[When] | None) -> list[tuple[str, Selection]]:
    """Each is a period, two joined by `..`, or COLUMN=VALUE. The second need not name the column again."""
    if given is None:
        return []
    if isinstance(given, str | Mapping) or len(given) != 2:
        raise LifesentError(
            f"{given!r} is not a pair.", "Give {compare} two periods, or COLUMN=VALUE twice.", code="bad_option"
        )
    first, second = map(str, given)
    if "=" in first and "=" not in second:
        second = f"{first.partition('=')[0]}={second}"
    return [_side(first), _side(second)]


def _side(text: str) -> tuple[str, Selection]:
    column, is_value, value = text.partition("=")
    if is_value:
        return f"{column.strip()} “{value.strip()}”", selection_of({column.strip(): value}, None, None)
    since, is_range, until = text.partition("..")
    if not is_range:
        return text, selection_of(None, text, text)
    name = f"{since} to {until}" if since and until else f"{since} onwards" if since else f"up to {until}"
    return name, selection_of(None, since or None, until or None)


def check_choice(option: str, value: str, choices: Sequence[str]) -> None:
    """Stop unless the option's value is one of them."""
    if value not in choices:
        named: dict[str, Any] = {option: choices}
        found = f"{value!r} is unknown. {suggest(str(value), list(choices))}"
        raise LifesentError(found, f"Check {{{option}}}.", code="bad_option", **named)
