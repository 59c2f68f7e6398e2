"""Reports on parts of a workspace, kept until what they rest on changes."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from typing import Any, TypeVar

from lifesent.report.findings.compute import compute_findings
from lifesent.report.findings.reviews import ReportReviews
from lifesent.report.findings.values import Findings
from lifesent.report.live.menus import Menus, read_menus
from lifesent.report.question import Question, sides_to_compare
from lifesent.workspace.database import Workspace
from lifesent.workspace.queries.reviews import Memory, revision, still_true
from lifesent.workspace.selection import Selection

T = TypeVar("T")
BY_TOPIC, BY_SEARCH = "topic:", "search:"
_KEPT = 16


class LiveViews:
    """Threads may share it."""

    def __init__(self) -> None:
        self._state: object = None
        self._kept: OrderedDict[Hashable, Any] = OrderedDict()
        self._memory: Memory = {}
        self._making = threading.RLock()

    def reviews(self, workspace: Workspace, question: Question) -> ReportReviews:
        """Those that a question is about, from the arrays in memory."""
        with self._making:
            self._forget_if_changed(workspace)
            return ReportReviews(workspace, question, memory=self._memory)

    def findings(self, workspace: Workspace, question: Question) -> Findings:
        """The same as `report_reviews` finds."""
        return self._once(workspace, repr(question), lambda: compute_findings(self.reviews(workspace, question)))

    def menus(self, workspace: Workspace) -> Menus:
        """What a report can be narrowed by."""
        return self._once(workspace, "menus", lambda: read_menus(self.reviews(workspace, Question())))

    def _forget_if_changed(self, workspace: Workspace) -> None:
        if (state := revision(workspace)) != self._state:
            self._state, self._kept, self._memory = state, OrderedDict(), still_true(self._memory, workspace)

    def _once(self, workspace: Workspace, key: Hashable, make: Callable[[], T]) -> T:
        with self._making:
            self._forget_if_changed(workspace)
            if key not in self._kept:
                self._kept[key] = make()
            self._kept.move_to_end(key)
            if len(self._kept) > _KEPT:
                self._kept.popitem(last=False)
            return self._kept[key]


def live_sides(given: Sequence[str]) -> list[tuple[str, Selection]]:
    """As `sides_to_compare`, and also two topics or two searches. A review that has both is on neither side."""
    for prefix in (BY_TOPIC, BY_SEARCH):
        if len(given) == 2 and all(side.startswith(prefix) for side in given):
            names = [side.removeprefix(prefix) for side in given]
            sides = [Selection(topic=name) if prefix == BY_TOPIC else Selection(search=name) for name in names]
            return [
                (f"“{names[at]}” without “{names[1 - at]}”", sides[at]._replace(but=sides[1 - at])) for at in (0, 1)
            ]
    return sides_to_compare(given or None)
