"""Code that is named by a string, so that it is imported, and counts as a dependency, only where it is used."""

from importlib import import_module
from typing import Any

NameTable = dict[str, str]
"""Addresses by name. A table with this annotation is left out of its file's checksum, so a new line reruns nothing."""


def resolve(address: str) -> Any:
    """The class or function at an address of the form `module:name`."""
    module, _, name = address.partition(":")
    return getattr(import_module(module), name)
