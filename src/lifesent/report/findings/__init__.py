"""What a report says, as values: `compute` works them out, and `values` defines them."""
