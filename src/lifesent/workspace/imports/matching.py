"""Which rows of an import are reviews that earlier imports hold.

Only what both rows have is evidence. In order, two rows are one review if they have:

1. one id, where the source's ids are seen to stay with their reviews;
2. one text, and nothing that tells them apart. A short text also needs its author or its time, or else the rows
   around it must show that the two exports overlap;
3. a text that is too long to be a coincidence, although its date or its rating has changed;
4. one author and one date, in exports that overlap, although its text has changed.

Where the evidence leaves it open, or many reviews would be replaced, a person is asked.
"""

from collections.abc import Sequence

import numpy as np

from lifesent.analysis.listener import counted
from lifesent.errors import LifesentError
from lifesent.workspace.database import Workspace
from lifesent.workspace.imports import clues
from lifesent.workspace.imports.clues import OTHER_CLUES, Clues, Pairs, agree, days_apart, differ, has_exact_day
from lifesent.workspace.imports.overlap import DIFFERENT, SAME, UNCLEAR, judge_overlap
from lifesent.workspace.imports.repeats import join_repeats
from lifesent.workspace.imports.sources import same_source, tags_conflict
from lifesent.workspace.imports.stored import Overlap, StoredImport, stored_imports

_A_PATTERN = 3
"""So many rows that disagree in one way are no accident."""
_A_FEW, _A_FEW_OF_MANY = 5, 0.01
"""So many stored reviews are replaced without asking, or this share of those that both exports have."""
_MOST_COPIED = 0.05
"""People do paste one text again on another day, but not for more than this share of an export."""
_HELD = "id IN (SELECT edition FROM import_rows WHERE import_id = :number)"
_MAY_MATCH = f"""+import_id IN (SELECT value FROM json_each(:earlier))
    AND (body_hash IN (SELECT body_hash FROM editions WHERE {_HELD})
    OR id_hash IN (SELECT id_hash FROM editions WHERE {_HELD})
    OR author_hash IN (SELECT author_hash FROM editions WHERE {_HELD} AND author_hash != 0))"""


def match_imports(workspace: Workspace, since: int, asking_about: int | None = None) -> None:
    """Give each row of the imports from this one on its review. For all but one, what is unclear counts twice."""
    imports = {one.id: one for one in stored_imports(workspace)}
    for number in [one.id for one in imports.values() if one.id >= since and one.origin.has_clues]:
        one = imports[number]
        # Those that cannot be matched again count as earlier, even than an import that takes an older one's place.
        earlier = [other for other in imports.values() if other.id < number or not other.origin.has_clues]
        join_repeats(workspace, number)
        answer = one.origin.overlap or (None if number == asking_about else "different")
        series = _Matching(workspace, one, earlier, answer).run() if earlier else number
        imports[number] = one._replace(id_series=series if one.layout["id_column"] else None)
        workspace.execute("UPDATE imports SET id_series = ? WHERE id = ?", [imports[number].id_series, number])


class _Matching:
    """`new` and `old` are the rows that are not matched yet."""

    def __init__(
        self, workspace: Workspace, one: StoredImport, earlier: Sequence[StoredImport], answer: Overlap | None
    ) -> None:
        self._workspace, self._import, self._answer = workspace, one, answer
        self._earlier = {other.id: other for other in earlier}
        self._source = same_source(earlier, one.origin.columns, one.origin.tags)
        self._series = self._likeliest_series()
        # A title that an earlier export had in the text's own column makes no other review.
        workspace.execute(
            f"""UPDATE editions SET body_hash = text_hash WHERE {_HELD} AND body_hash != text_hash
            AND EXISTS (SELECT 1 FROM editions old WHERE old.body_hash = editions.text_hash)""",
            {"number": one.id},
        )
        every = [*self._earlier, one.id]
        self._all_new = clues.read_clues(workspace, _HELD, one.id, id=every, product=every, tags=[])
        self.new = self._all_new.copy()
        self.old = clues.read_clues(
            workspace,
            _MAY_MATCH,
            one.id,
            earlier=list(self._earlier),
            id=[other.id for other in self._source if other.id_series == self._series],
            product=[other.id for other in earlier if _product_column(other) == _product_column(one)],
            tags=[other.id for other in earlier if tags_conflict(one.origin.tags, other.origin.tags)],
        )
        repeated = [rows["body"][clues.times_repeated(rows, "body") > 1] for rows in (self.new, self.old)]
        self._repeated_bodies = np.concatenate(repeated)
        # Many people may have one name, such as "Me".
        self._shared_names = self._all_new["author"][clues.times_repeated(self._all_new, "author") > _A_FEW]
        self._matched_new, self._matched_old = self.new[:0], self.old[:0]

    def run(self) -> int:
        """Join the rows to their reviews, and give the import's series of ids."""
        self._match_by_id()
        self._doubt_clues()
        # When imports are matched again, a row that two of them share has its review already.
        self._join(*clues.equal_pairs(self.new, self.old, "review"))
        self._match_by_text()
        self._match_despite_changes()
        self._match_by_overlap(*self._match_by_text())
        self._match_by_author()
        self._check_edits()
        is_own = self._matched_new["import"] == self._import.id
        links = np.column_stack([self._matched_old["review"], self._matched_new["review"]])[is_own]
        links = links[links[:, 1].argsort()]
        self._workspace.execute_many("UPDATE editions SET review = ? WHERE review = ?", map(np.ndarray.tolist, links))
        return self._series

    def _likeliest_series(self) -> int:
        """That in which most of the import's ids have their text, or else the source's latest."""
        series = {other.id: other.id_series for other in self._source if other.id_series is not None}
        best = self._workspace.execute(
            f"""SELECT old.import_id FROM (SELECT id_hash, body_hash FROM editions WHERE {_HELD}) AS new
            CROSS JOIN editions old INDEXED BY editions_by_id ON old.id_hash = new.id_hash
            WHERE old.body_hash = new.body_hash AND length >= {clues.LONG_TEXT} GROUP BY 1 ORDER BY count(*) DESC""",
            {"number": self._import.id},
        )
        candidates = [number for (number,) in best if number in series] + list(reversed(series))
        return series[candidates[0]] if candidates else self._import.id

    def _match_by_id(self) -> None:
        """Ids that are counted afresh or spelt otherwise are dropped, and begin a series of their own."""
        new, old = self.new[self.new["id"] != 0], self.old[self.old["id"] != 0]
        kept = clues.equal_pairs(new, old, "id", "body")
        # "Great app" may have the same number in two exports by chance.
        kept_count = np.count_nonzero(kept[0]["is_long"] | (days_apart(*kept) == 0))
        new, old = _without(new, kept[0]), _without(old, kept[1])
        # An id with another text is an edit, or else the id means nothing. An author or a time can tell which.
        edited = clues.equal_pairs(new, old, "id")
        is_borne_out = (self._have_one_author(*edited) | agree(*edited, "minute")) & ~differ(*edited, "author")
        strangers = edited[0][~is_borne_out], edited[1][~is_borne_out]
        # A review that has moved to another id shows that ids do not stay.
        new["id"] = 0
        moved = clues.agreeing_pairs(new, old)
        twins = clues.equal_pairs(new, old, "body")
        moved_count = max(
            np.count_nonzero(agree(*moved, "author") | agree(*moved, "minute")),
            np.count_nonzero(self._is_telling(twins[0]) & (days_apart(*twins) <= 1) & ~differ(*twins, *OTHER_CLUES)),
        )

        if moved_count and self._import.origin.ids_are_counts:
            do_hold = False
        elif kept_count + np.count_nonzero(is_borne_out) > len(strangers[0]) + moved_count:
            do_hold = True
        else:
            do_hold = not moved_count and self._are_edits(*strangers)
        if do_hold:
            self._join(*kept)
            is_edit = ~differ(*edited, "author")
            self._join(edited[0][is_edit], edited[1][is_edit])
        else:
            self._series = self._import.id
        # Exports that merely meet share one day at most. Equal texts on several days, and no id, show other ids.
        if not do_hold or (not kept_count and len(np.unique(moved[0]["last_day"])) >= _A_PATTERN):
            self.new["id"] = 0

    def _are_edits(self, new: Clues, old: Clues) -> bool:
        """For rows that share only their id, where little else shows what the ids mean."""
        if not len(new):
            return True
        are_counts = all(one.origin.ids_are_counts for one in (self._import, self._earlier[int(old["import"][0])]))
        on_one_day = np.count_nonzero(has_exact_day(new) & agree(new, old, "last_day") & ~differ(new, old, "author"))
        is_few, is_on_one_day = len(new) < _A_PATTERN, on_one_day == len(new)
        if (is_few and is_on_one_day) or (not are_counts and (is_few or is_on_one_day)):
            return True
        stored = self._workspace.value("SELECT count(*) FROM import_rows WHERE import_id = ?", [int(old["import"][0])])
        is_wholesale = are_counts and not is_few and 2 * len(new) > min(len(self._all_new), stored)
        if is_wholesale and 2 * on_one_day < len(new):
            return False
        return self._ask(old, "the id of a stored review, but another text", "they are edits of those")

    def _doubt_clues(self) -> None:
        """Long texts that mostly come with another date, or another product, are hardly all different reviews."""
        new, old = self._telling_twins()
        is_moved = (days_apart(new, old) > 1) & ~differ(new, old, "author") & ~agree(new, old, "author")
        long_rows = self._all_new[self._all_new["is_long"] != 0]
        # Where texts repeat within an export, as with a form's ready answers, they repeat between exports too.
        copies = _MOST_COPIED * len(long_rows) + 3 * np.count_nonzero(np.isin(long_rows["body"], self._repeated_bodies))
        is_a_pattern = _is_mostly(is_moved) and np.count_nonzero(is_moved) > copies
        if is_a_pattern and self._ask(old[is_moved], "the text of a stored review, but another date", "they are those"):
            self.new["first_day"] = self.new["last_day"] = self.new["minute"] = 0
            new, old = self._telling_twins()
        on_one_day = days_apart(new, old) <= 1
        new, old = new[on_one_day], old[on_one_day]
        for clue, other in {"tags": "another tag", "product": "another product", "author": "another author"}.items():
            differs = differ(new, old, clue)
            found = f"the text of a stored review, but {other}"
            if not _is_mostly(differs):
                # Where the rows beside them agree, a product or an author has been renamed.
                renamed = new[clue][differs] if clue != "tags" and not differs.all() else []
                self.new[clue][np.isin(self.new[clue], renamed)] = 0
            elif self._ask(old[differs], found, "they are those"):
                self.new[clue] = 0

    def _match_by_text(self) -> Pairs:
        """Gives the pairs that agree, but might by chance."""
        new, old = clues.agreeing_pairs(self.new, self.old)
        is_proven = self._is_telling(new) | self._have_one_author(new, old) | agree(new, old, "minute")
        self._join(new[is_proven], old[is_proven])
        return new[~is_proven], old[~is_proven]

    def _match_despite_changes(self) -> None:
        """An author may change the stars, which may change the date. Another time zone may move it by a day."""
        new, old = self._telling_twins()
        is_same = agree(new, old, "author") | (days_apart(new, old) <= 1)
        is_same &= ~differ(new, old, "tags", "product", "author")
        self._join(new[is_same], old[is_same])
        is_shifted = (is_same & ((days_apart(new, old) == 1) | differ(new, old, "minute"))).any()
        if is_shifted:
            self.new["minute"] = 0
        if is_shifted or self.new["minute"].any() or self.old["minute"].any():
            is_dated = self.new["last_day"] != 0
            self.new["first_day"] -= is_dated
            self.new["last_day"] += is_dated

    def _match_by_overlap(self, new: Clues, old: Clues) -> None:
        verdicts = np.full(len(old), DIFFERENT)
        for other in reversed(self._earlier.values()):
            if (old["import"][verdicts != SAME] <= other.id).any():
                is_alike = other in self._source or other.origin.tags == self._import.origin.tags
                theirs = clues.read_outline(self._workspace, other.id)
                shown = judge_overlap(self._all_new, theirs, self._matched_old, new, old, is_alike=is_alike)
                verdicts = np.maximum(verdicts, shown)
        found = "the text of a stored review, with no id, author or time to show whether two people wrote it"
        are_same = (verdicts == UNCLEAR).any() and self._ask(old[verdicts == UNCLEAR], found, "they are those")
        is_same = verdicts >= (UNCLEAR if are_same else SAME)
        self._join(new[is_same], old[is_same])

    def _match_by_author(self) -> None:
        """If the exports overlap, what one person wrote on one day in each is two versions of a review."""
        has_author = [rows[(rows["author"] != 0) & (rows["last_day"] != 0)] for rows in (self.new, self.old)]
        new, old = clues.equal_pairs(has_author[0], has_author[1], "author")
        is_same = self._have_one_author(new, old) & (days_apart(new, old) == 0)
        is_same &= np.isin(old["import"], self._matched_old["import"]) & (new["body"] != old["body"])
        is_same &= ~differ(new, old, "id", "tags", "product", "minute")
        self._join(new[is_same], old[is_same])

    def _check_edits(self) -> None:
        new, old = self._matched_new, self._matched_old
        is_edit = differ(new, old, "body", "rating")
        if np.count_nonzero(is_edit) <= max(_A_FEW, _A_FEW_OF_MANY * len(new)):
            return
        if not self._ask(old[is_edit], "another text or rating for a stored review", "they replace those"):
            self._matched_new, self._matched_old = new[~is_edit], old[~is_edit]

    def _telling_twins(self) -> Pairs:
        """Rows that share a text that is no coincidence, unless their ids tell them apart."""
        new = self.new[self._is_telling(self.new)]
        new, old = clues.equal_pairs(new, self.old, "body")
        has_other_id = differ(new, old, "id")
        return new[~has_other_id], old[~has_other_id]

    def _have_one_author(self, new: Clues, old: Clues) -> np.ndarray:
        return agree(new, old, "author") & ~np.isin(new["author"], self._shared_names)

    def _is_telling(self, rows: Clues) -> np.ndarray:
        return (rows["is_long"] != 0) & ~np.isin(rows["body"], self._repeated_bodies)

    def _join(self, new: Clues, old: Clues) -> None:
        """A review with several wordings is matched once."""
        is_free = np.isin(new["review"], self.new["review"]) & np.isin(old["review"], self.old["review"])
        new, old = new[is_free], old[is_free]
        firsts = [np.unique(rows["review"], return_index=True)[1] for rows in (new, old)]
        once = np.intersect1d(firsts[0], firsts[1])
        self._matched_new = np.concatenate([self._matched_new, new[once]])
        self._matched_old = np.concatenate([self._matched_old, old[once]])
        self.new, self.old = _without(self.new, new[once]), _without(self.old, old[once])

    def _ask(self, old: Clues, found: str, if_same: str) -> bool:
        """Whether some rows are the stored reviews that they resemble. Stops if nobody has said."""
        if self._answer:
            return self._answer == "same"
        rows = f"{counted(len(old), 'row')} {'has' if len(old) == 1 else 'have'}"
        other = self._earlier[int(old["import"][0])]
        row = self._workspace.value("SELECT min(row) FROM editions WHERE review = ?", [int(old["review"][0])])
        raise LifesentError(
            f"{self._import.file}: {rows} {found}, such as {other.layout['row_unit']} {row} of {other.name}. "
            "Nothing was added.",
            f"Give {{overlap:same}} if {if_same}, or {{overlap:different}} to keep both.",
            code="unclear_overlap",
            overlap=["same", "different"],
        )


def _product_column(one: StoredImport) -> int | str | None:
    """One export may name a product, and another give its code."""
    return one.layout["kept_columns"].get(one.origin.product_column, one.origin.product_column)


def _without(rows: Clues, others: Clues) -> Clues:
    return rows[~np.isin(rows["review"], others["review"])]


def _is_mostly(found: np.ndarray) -> bool:
    return bool(found.sum() >= _A_PATTERN and found.mean() > 0.5)
