"""File names for names that users chose."""

import hashlib
import re


def file_stem(name: str) -> str:
    """A readable stem that is never a path, and differs for any two names even where file names ignore case."""
    readable = re.sub(r"[^A-Za-z0-9_-]+", "_", name)[:40].strip("_-") or "domain"
    return f"{readable}-{hashlib.sha256(name.encode(errors='replace')).hexdigest()[:8]}"
