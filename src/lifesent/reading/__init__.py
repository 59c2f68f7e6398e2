"""Any file of reviews as records. Other packages take what they need from here, never from `formats` or `columns`."""

# ruff: noqa: F401
from lifesent.reading.cleaning import clean_text
from lifesent.reading.columns.dates import find_day_first, has_either_order, read_date
from lifesent.reading.columns.names import words
from lifesent.reading.columns.values import STATUS_WORDS, Rating, meaning_of
from lifesent.reading.composing import LEADS
from lifesent.reading.formats.byte_source import from_path
from lifesent.reading.formats.decoding import as_text
from lifesent.reading.nesting import getter
from lifesent.reading.options import ReadOptions, Recall
from lifesent.reading.reviews import COUNTS, LabelUse, Record, ReviewFile, TextBatch, count_records, open_reviews
from lifesent.reading.row_batches import RowBlock
from lifesent.reading.row_table import Block, RowTable, TornRow, column_names, is_blank, listing
