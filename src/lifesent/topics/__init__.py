"""What reviews are about. A teacher names topics and labels a sample of clauses, and the student counts the rest."""
