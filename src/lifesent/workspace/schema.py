"""The tables of a workspace. A change to them needs a new `FORMAT_VERSION`, and a step in `migration.py`."""

FORMAT_VERSION = 2
APPLICATION_ID = int.from_bytes(b"LfSn")
"""By which SQLite's header tells a workspace from another program's database."""

CLUES = ("body_hash", "author_hash", "product_hash", "minute", "first_day", "last_day")
"""With `id_hash`, the columns of `editions` by which two rows are known to be one review. 0 is for unknown."""
CLUE_INDEXES = (
    "CREATE INDEX IF NOT EXISTS editions_by_body ON editions (body_hash)",
    "CREATE INDEX IF NOT EXISTS editions_by_id ON editions (id_hash) WHERE id_hash IS NOT NULL",
)
"""They are made once the first import is stored, which is much quicker than keeping them in step with it."""
BORROWED = """CREATE TABLE borrowed (
    edition INTEGER PRIMARY KEY,  -- a current one, whose blanks are filled from the review's other editions
    own TEXT NOT NULL  -- JSON: what its own row had in those columns
)"""
TOPIC_HISTORY = """CREATE TABLE topic_history (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    said TEXT NOT NULL,  -- what a person's edit did, as a sentence
    steps TEXT NOT NULL,  -- JSON: by table, the rows that each of its steps took away and put in
    samples TEXT NOT NULL  -- JSON: those that its undo would need
)"""
CLAUSE_MARKS = """CREATE TABLE clause_marks (
    text_hash INTEGER NOT NULL,
    topic INTEGER NOT NULL,
    start INTEGER NOT NULL,
    stop INTEGER NOT NULL,
    polarity REAL,  -- as in topic_marks
    PRIMARY KEY (text_hash, topic, start)
) WITHOUT ROWID"""

USER_DATA = (
    """CREATE TABLE imports (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        file TEXT NOT NULL,
        checksum TEXT,
        added_at TEXT NOT NULL,
        layout TEXT NOT NULL,  -- JSON: how it was read
        origin TEXT NOT NULL,  -- JSON: its source, and what was said of it
        id_series INTEGER  -- imports with the same one give a review the same id. NULL without ids
    )""",
    # An edition is a review as some export gave it. Older ones stay, so that removing an import can bring them back.
    """CREATE TABLE editions (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        review INTEGER NOT NULL,  -- the stable id, which all editions of one review share
        is_current INTEGER NOT NULL,
        import_id INTEGER NOT NULL,  -- the first import that holds it, and its row there
        row INTEGER NOT NULL,
        day INTEGER NOT NULL,  -- date.toordinal(), or 0
        by_stars INTEGER NOT NULL,  -- a place in VERDICTS
        rating REAL,
        rated_in INTEGER NOT NULL,  -- the column that gave by_stars, or 0
        domain TEXT NOT NULL,
        length INTEGER NOT NULL,
        text_hash INTEGER NOT NULL,
        id_hash INTEGER,  -- of the export's own id for the review
        body_hash INTEGER NOT NULL,  -- of its text without spaces, quotes or the title, in which exports differ
        author_hash INTEGER NOT NULL,
        product_hash INTEGER NOT NULL,
        minute INTEGER NOT NULL,  -- since 1970, if it has a time of day. One without a zone is taken for UTC
        first_day INTEGER NOT NULL,  -- the days that its date may stand for: many, for "a month ago"
        last_day INTEGER NOT NULL,
        row_hash INTEGER NOT NULL  -- of all that is stored
    )""",
    "CREATE INDEX editions_by_review ON editions (review)",
    BORROWED,
    # Texts and cells lie apart from the numbers, so that counting reads few pages.
    """CREATE TABLE texts (
        edition INTEGER PRIMARY KEY,
        text TEXT NOT NULL,
        names TEXT  -- where it names its author, who is not stored
    )""",
    "CREATE TABLE columns (id INTEGER PRIMARY KEY, name TEXT NOT NULL)",
    # It gains a column c1, c2 and so on for each row of `columns`. Users' names for them never enter a statement.
    "CREATE TABLE cells (edition INTEGER PRIMARY KEY)",
    """CREATE TABLE import_rows (
        import_id INTEGER NOT NULL,
        place INTEGER NOT NULL,  -- from 0
        row INTEGER NOT NULL,  -- as the file's reader counts it
        edition INTEGER NOT NULL,
        PRIMARY KEY (import_id, place)
    ) WITHOUT ROWID""",
    # What people say is said of a text, so it holds for every copy, and outlasts removing and adding an export.
    """CREATE TABLE labels (
        id INTEGER PRIMARY KEY AUTOINCREMENT,  -- of a text's labels, the latest counts
        text_hash INTEGER NOT NULL,
        sentiment TEXT,  -- NULL if the review was skipped
        edition INTEGER,  -- the one that was shown, or NULL for a text that came with its label
        own_text TEXT,  -- that text, and its domain
        own_domain TEXT
    )""",
    """CREATE TABLE lessons (
        id INTEGER PRIMARY KEY AUTOINCREMENT,  -- its model is in the folder models/ID
        taught_at TEXT NOT NULL,
        last_label INTEGER NOT NULL,  -- it learned the labels up to this one
        earlier_choice TEXT NOT NULL,  -- JSON: the model before it
        outcome TEXT NOT NULL  -- JSON: the check's verdict, and what changed
    )""",
    """CREATE TABLE topic_marks (
        text_hash INTEGER NOT NULL,
        topic INTEGER NOT NULL,
        polarity REAL,  -- 0 for a complaint and 1 for praise, or NULL if the review does not belong
        PRIMARY KEY (text_hash, topic)
    ) WITHOUT ROWID""",
    CLAUSE_MARKS,
    TOPIC_HISTORY,
)

ANALYSIS = {
    "settings": "(name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    "scores": """(
        model INTEGER NOT NULL,  -- a hash of all that decides its answers
        edition INTEGER NOT NULL,
        by_text INTEGER NOT NULL,  -- a place in VERDICTS
        p_positive REAL,
        p_neutral REAL,
        note TEXT NOT NULL,
        PRIMARY KEY (model, edition)
    ) WITHOUT ROWID""",
    "topics": """(
        id INTEGER PRIMARY KEY,  -- it stays with the topic from month to month
        topic TEXT NOT NULL,  -- JSON: its name, words, subject, exclusions, examples and side
        is_kept INTEGER NOT NULL,  -- a person listed or edited it, so it is never dropped
        is_hidden INTEGER NOT NULL,
        is_new INTEGER NOT NULL,
        found_in INTEGER NOT NULL,  -- the latest import when it was found
        merged_into INTEGER,  -- it is learned by itself still, but its mentions are that topic's. -1 if deleted
        is_listed INTEGER NOT NULL,  -- a person gave it, so its labels follow from its words and examples
        sample INTEGER,  -- NULL until it has labels
        labelled TEXT NOT NULL,  -- JSON: the places in the sample of the clauses that are about it
        quoted TEXT NOT NULL,  -- JSON: those of its name, words and examples that came from reviews
        agreement REAL  -- with a chat model's labels, from 0 to 1. NULL if it had another teacher
    )""",
    # The clauses that a teacher has read. They are offsets, so that they go with their reviews.
    "topic_samples": """(
        sample INTEGER NOT NULL,
        place INTEGER NOT NULL,
        text_hash INTEGER NOT NULL,
        start INTEGER NOT NULL,
        stop INTEGER NOT NULL,
        PRIMARY KEY (sample, place)
    ) WITHOUT ROWID""",
    "mentions": """(
        edition INTEGER NOT NULL,
        start INTEGER NOT NULL,  -- the clause is text[start:stop]
        stop INTEGER NOT NULL,
        topic INTEGER NOT NULL,
        polarity REAL,  -- the probability that the clause is positive, or NULL if the model cannot read it
        PRIMARY KEY (edition, start, topic)
    ) WITHOUT ROWID""",
}
"""What a model makes of the user's data, by table. A report with another model or list makes temporary ones."""
