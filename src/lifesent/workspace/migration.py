"""Bring a workspace of an older format up to date. It is part of one transaction, so a kill leaves the old format."""

import json
import sqlite3
from datetime import datetime
from typing import Any

from lifesent.reading import find_day_first
from lifesent.topics.topic import topic_from_json
from lifesent.workspace import schema


def migrate(connection: sqlite3.Connection, version: int) -> None:
    """From this format to `schema.FORMAT_VERSION`."""
    for step in _STEPS[version - 1 :]:
        step(connection)
    connection.execute(f"PRAGMA user_version = {schema.FORMAT_VERSION}")


def _from_format_1(connection: sqlite3.Connection) -> None:
    """It knew no sources, and had one hash for a row's text, date, product and author. Its reviews stay as they are."""
    for statement in (
        "DROP INDEX editions_by_content",
        "DROP INDEX editions_by_id",
        "ALTER TABLE editions DROP COLUMN content_hash",
        "ALTER TABLE editions DROP COLUMN copy",
        *(f"ALTER TABLE editions ADD COLUMN {clue} INTEGER NOT NULL DEFAULT 0" for clue in schema.CLUES),
        "UPDATE editions SET body_hash = text_hash, first_day = day, last_day = day",
        "ALTER TABLE texts ADD COLUMN names TEXT",
        "ALTER TABLE imports ADD COLUMN origin TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE imports ADD COLUMN id_series INTEGER",
        schema.BORROWED,
    ):
        connection.execute(statement)
    for number, added_at, layout in connection.execute("SELECT id, added_at, layout FROM imports").fetchall():
        layout = json.loads(layout)
        # The first workspaces did not note these.
        layout = {"id_column": None, "dates_are_rough": False} | layout
        values = [json.dumps(layout), json.dumps(_origin(connection, number, layout)), number]
        # All ids were of one series.
        connection.execute("UPDATE imports SET layout = ?, origin = ?, id_series = 0 WHERE id = ?", values)
        if layout["dates_are_rough"]:
            _widen_ages(connection, number, datetime.fromisoformat(added_at).toordinal())
    for statement in schema.CLUE_INDEXES:
        connection.execute(statement)
    _topics_from_format_1(connection)


def _topics_from_format_1(connection: sqlite3.Connection) -> None:
    """They had only words and examples, as a list's have. Their mentions stand until the next change counts again."""
    rows = connection.execute("SELECT * FROM topics").fetchall()
    connection.execute("DROP TABLE topics")
    connection.execute(schema.CLAUSE_MARKS)
    connection.execute(schema.TOPIC_HISTORY)
    for table in ("topics", "topic_samples"):
        connection.execute(f"CREATE TABLE {table} {schema.ANALYSIS[table]}")
    for row in rows:
        topic = topic_from_json(json.loads(row[1]))
        # The encoder's clusters were named in brackets, and their examples were clauses of reviews.
        quoted = topic.examples if f"[{topic.name}]" in topic.words else ()
        values = [*row, json.dumps(quoted)]
        connection.execute("INSERT INTO topics VALUES (?, ?, ?, ?, ?, ?, NULL, TRUE, NULL, '[]', ?, NULL)", values)


def _origin(connection: sqlite3.Connection, number: int, layout: dict[str, Any]) -> dict[str, Any]:
    """What its layout and its cells show of an import's source."""

    def cells(name: str, most: int = -1) -> list[Any]:
        query = f"""SELECT DISTINCT c{layout["kept_columns"][name]} FROM import_rows CROSS JOIN cells USING (edition)
            WHERE import_id = ? LIMIT ?"""
        return [cell for (cell,) in connection.execute(query, [number, most])]

    roles = {role: layout[role] for role in ("label_column", "rating_column", "domain_column", "date_column")}
    answers = roles | {"scale": layout["scale"] if layout["rating_column"] else None}
    if layout["date_column"] in layout["kept_columns"]:
        answers["day_first"] = find_day_first(cells(layout["date_column"]))
    # Tags were not told from the file's own columns. Each has one value, and a source ignores those that a file has.
    others = {name: cells(name, 2) for name in layout["kept_columns"] if name not in roles.values()}
    tags = {name: str(values[0]) for name, values in others.items() if len(values) == 1 and values[0] is not None}
    named = [*layout["text_columns"], layout["id_column"], *roles.values(), *others]
    columns = list(dict.fromkeys(name for name in named if name and name not in tags))
    return {"columns": columns, "tags": tags, "answers": answers, "has_clues": False}


def _widen_ages(connection: sqlite3.Connection, number: int, added_on: int) -> None:
    """The unit of an age such as "a month ago" was not stored, but the older a review, the larger it is."""
    unit = "CASE WHEN :now - day < 28 THEN 7 WHEN :now - day < 365 THEN 31 ELSE 366 END"
    connection.execute(
        f"UPDATE editions SET first_day = day - {unit}, last_day = day + {unit} WHERE import_id = :number AND day",
        {"now": added_on, "number": number},
    )


_STEPS = (_from_format_1,)
