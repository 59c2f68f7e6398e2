"""What people have said of reviews' classes. Labels are only ever added or taken back, so two writers lose none."""

import sys
from collections import Counter
from collections.abc import Sequence
from typing import Literal, get_args

from lifesent.corpus.review import DEFAULT_DOMAIN, domain_name
from lifesent.errors import LifesentError
from lifesent.reading import clean_text
from lifesent.scrubbing import scrub
from lifesent.workspace.database import Workspace, hash_of

Sentiment = Literal["negative", "neutral", "positive"]
LATEST_LABELS = "(SELECT max(id) AS id, text_hash, sentiment FROM labels GROUP BY text_hash)"
"""A table with the label that counts for each text."""


def label_review(workspace: Workspace, edition: int, sentiment: Sentiment | None) -> int | None:
    """Store a label for one of the workspace's reviews, or None to skip it. Gives the label's id, if one is stored."""
    text_hash = text_hash_of(workspace, edition)
    if sentiment is None and workspace.value("SELECT 1 FROM labels WHERE text_hash = ?", [text_hash]):
        # Another tab has labelled it meanwhile, and a skip must not hide that.
        return None
    query = "INSERT INTO labels (text_hash, sentiment, edition) VALUES (?, ?, ?) RETURNING id"
    return workspace.value(query, [text_hash, sentiment, edition])


def label_text(workspace: Workspace, text: str, sentiment: Sentiment, domain: str | None) -> int:
    """Store a text that is in no export, with its label. Gives the label's id."""
    if not (cleaned := clean_text(text)):
        raise LifesentError("A text to label is blank.", code="no_words")
    query = "INSERT INTO labels (text_hash, sentiment, own_text, own_domain) VALUES (?, ?, ?, ?) RETURNING id"
    return workspace.value(query, [hash_of(cleaned), sentiment, cleaned, domain_name(domain or "") or DEFAULT_DOMAIN])


def take_back_label(workspace: Workspace, label: int) -> int | None:
    """Any earlier label of the same text counts again. Gives the edition that it was for."""
    found = workspace.execute("SELECT sentiment, edition FROM labels WHERE id = ?", [label]).fetchone()
    if not found:
        raise LifesentError(f"There is no label {label}. It may have been undone already.", code="no_label")
    if found[0] and label <= last_learned_label(workspace):
        raise LifesentError(
            "The model has learned this label. Undo that lesson first, or give the review another label.",
            code="label_learned",
        )
    workspace.execute("DELETE FROM labels WHERE id = ?", [label])
    return found[1]


def discard_labels(workspace: Workspace) -> int:
    """Take back every label that is not learned yet, and every skip. Gives their number."""
    return workspace.execute(
        "DELETE FROM labels WHERE id > ? OR sentiment ISNULL", [last_learned_label(workspace)]
    ).rowcount


def listed_labels(workspace: Workspace, part: slice) -> list[tuple[int, Sentiment, str]]:
    """The id, class and scrubbed text of some of the labels that count, the latest first."""
    rows = workspace.execute(
        f"""SELECT labels.id, labels.sentiment, coalesce(own_text, text) AS shown, names
        FROM {LATEST_LABELS} AS latest CROSS JOIN labels USING (id) LEFT JOIN (
            SELECT text_hash, min(id) AS id FROM editions WHERE text_hash IN (SELECT text_hash FROM labels) GROUP BY 1
        ) AS copy ON copy.text_hash = labels.text_hash LEFT JOIN texts ON texts.edition = copy.id
        WHERE labels.sentiment NOTNULL AND shown NOTNULL ORDER BY labels.id DESC LIMIT ? OFFSET ?""",
        [part.stop - part.start, part.start],
    )
    return [(label, sentiment, scrub(text, names)) for label, sentiment, text, names in rows]


def last_learned_label(workspace: Workspace) -> int:
    """0 before the first lesson."""
    return workspace.value("SELECT max(last_label) FROM lessons") or 0


def tally_labels(workspace: Workspace) -> dict[str, int]:
    """The number of labelled texts that it still has, in all and by class, and of those that no lesson has learned."""
    rows = workspace.execute(
        f"""SELECT id, sentiment FROM {LATEST_LABELS} WHERE sentiment IS NOT NULL AND text_hash IN (
            SELECT text_hash FROM labels WHERE own_text NOTNULL OR edition IN (SELECT id FROM editions)
            UNION SELECT text_hash FROM editions WHERE text_hash IN (
                SELECT text_hash FROM labels WHERE edition NOT IN (SELECT id FROM editions)))"""
    ).fetchall()
    by_class, learned = Counter(sentiment for _, sentiment in rows), last_learned_label(workspace)
    classes = {name: by_class[name] for name in get_args(Sentiment)}
    return {"total": len(rows), **classes, "unlearned": sum(number > learned for number, _ in rows)}


def labels_of(workspace: Workspace, editions: Sequence[int]) -> list[Sentiment | None]:
    """In the same order."""
    said = dict(workspace.execute(f"SELECT text_hash, sentiment FROM {LATEST_LABELS}"))
    return [said.get(text_hash_of(workspace, edition)) for edition in editions]


def labelled_texts(workspace: Workspace, last_label: int = sys.maxsize) -> list[dict[str, str]]:
    """A row a text for `learn`, oldest first. Labels whose reviews were removed wait until those are added again."""
    # A text may stand in several domains. SQLite takes the other columns from the row that max() picks.
    rows = workspace.execute(
        """WITH known (text_hash, text, domain, was_shown) AS (
            SELECT text_hash, own_text, own_domain, 1 FROM labels WHERE own_text IS NOT NULL
            UNION SELECT text_hash, text, domain, id IN (SELECT edition FROM labels WHERE edition IS NOT NULL)
            FROM editions CROSS JOIN texts ON edition = id WHERE text_hash IN (SELECT text_hash FROM labels)
        ), latest AS (SELECT max(id) AS id, text_hash, sentiment FROM labels WHERE id <= ? GROUP BY text_hash)
        SELECT text, sentiment, domain, max(was_shown) FROM known JOIN latest USING (text_hash)
        WHERE sentiment IS NOT NULL GROUP BY text_hash ORDER BY id""",
        [last_label],
    )
    return [{"text": text, "label": label, "domain": domain} for text, label, domain, _ in rows]


def text_hash_of(workspace: Workspace, edition: int) -> int:
    """Stops if there is no such review."""
    if (text_hash := workspace.value("SELECT text_hash FROM editions WHERE id = ?", [edition])) is None:
        raise LifesentError(f"There is no review {edition}. Its import may have been removed.", code="no_review")
    return text_hash
