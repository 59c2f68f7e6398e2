"""Reviews, domains and splits; downloads; one reader a file format."""
