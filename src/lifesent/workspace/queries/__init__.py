"""All that a report reads from a workspace. Nothing stored is changed, and a text is shown only once it is scrubbed."""
