"""Neural methods."""
