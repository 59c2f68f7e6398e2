"""A file for each job: its routes under /v1 (`router`), and its `pages`, which make changes by calling those."""
