"""What one request may ask for. docs/app.md states the same figures."""

UPLOAD_BYTES = 500_000_000
BODY_BYTES = 4_000_000
"""Of any request but an upload."""
TEXTS = 1000
"""To predict, to store with labels, or to give a topic as its words."""
EXPLAINED_TEXTS = 100
EXPLAINED_CHARACTERS = 20_000
"""Of each text."""
PAGE_REVIEWS = 200
SHORT_TEXT = 300
"""The characters of a name, a search or a column's value."""
LISTED = 50
"""The values of any other list."""
WAITING_JOBS = 20
WAIT_SECONDS = 60
LAST_PAGE = 10**9
