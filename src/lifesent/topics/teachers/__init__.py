"""A teacher reads a sample of clauses, and gives the student a lesson for each topic. It never counts."""
