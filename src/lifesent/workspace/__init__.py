"""The stored analysis of some exports, in one SQLite file. Every report is a set of queries over one."""
