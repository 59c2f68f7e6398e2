"""The app and its API: the third front. Pages only read, and every change goes through the API."""
