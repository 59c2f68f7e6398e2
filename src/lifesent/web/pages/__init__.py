"""The pages, a file for each. Their script makes changes by calling the API."""
