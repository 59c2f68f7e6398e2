"""Any file of reviews as records. Other packages take what they need from here, never from `formats` or `columns`."""

# ruff: noqa: F401
from lifesent.reading.cleaning import LEADS, Role, clean_text, compose
from lifesent.reading.columns.dates import find_day_first
from lifesent.reading.columns.names import words
from lifesent.reading.columns.values import STATUS_WORDS, Rating, meaning_of
from lifesent.reading.formats.byte_source import from_path
from lifesent.reading.formats.decoding import as_text
from lifesent.reading.options import ReadOptions, Recall
from lifesent.reading.reviews import COUNTS, LabelUse, Record, ReviewFile, TextBatch, count_records, open_reviews
from lifesent.reading.table import Block, RowTable, TornRow, column_names, getter, is_blank, listing
