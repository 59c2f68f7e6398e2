"""Bounds far above real use, which keep a damaged or hostile file from exhausting the machine."""

MB = 1 << 20

REVIEW_CHARACTERS = 1_000_000
RECORD_SIZE = 16 * MB
"""A line or a block with all its columns, a JSON string or a cell of a workbook."""
LOOSE_JSON = 256 * MB
"""A JSON document that breaks the standard, as with NaN, and so has to be held whole."""
NESTING = 100
COLUMNS = 16_384
"""As many as a spreadsheet holds."""
UNPACKED_BYTES = 1024 * MB
UNPACKED_RATIO = 100
"""Reviews pack about four to one. A file is refused once it passes both this ratio and UNPACKED_BYTES."""

SAMPLE_ROWS = 1000
SAMPLE_CHARACTERS = 1 << 18
