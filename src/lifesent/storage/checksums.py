"""Checksums of files, values and code.

`code_files` is the one answer to "which code does this read?". The stages' dependencies in dvc.yaml, each run's trace,
and the keys of the memo and of checkpoints all come from it.
"""

import ast
import hashlib
import json
from collections.abc import Iterator
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any

SOURCE_ROOT = Path(__file__).resolve().parents[2]
_DATA_FILES = ("*.toml", "*.npy", "templates/*.html", "templates/*.css")
_DISTRIBUTIONS = {"sklearn": "scikit-learn"}
_RESULT_LIBRARIES = frozenset(
    {"gensim", "mlxtend", "nltk", "numba", "numpy", "pyarrow", "rjieba", "scipy", "sklearn", "torch", "transformers"}
    | {"onnxruntime", "tokenizers"}
)


def hash_value(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


def hash_path(path: Path) -> str:
    """The SHA-256 of a file, or one checksum for a folder's names and contents."""
    if path.is_dir():
        return hash_value({child.name: hash_path(child) for child in path.iterdir()})
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def code_files(*modules: str) -> dict[str, str]:
    """The checksum of each of our source files that these modules can import, inside functions too.

    The data files of a subpackage count with each of its modules.
    """
    sources, _ = _closure(modules)
    subpackages = {path.parent for path in sources} - {SOURCE_ROOT / "lifesent"}
    data = {path for folder in subpackages for pattern in _DATA_FILES for path in folder.glob(pattern)}
    return {path.relative_to(SOURCE_ROOT).as_posix(): _hash_source(path) for path in sorted(sources | data)}


def library_versions(*modules: str) -> dict[str, str]:
    """The versions of the installed libraries that these modules import and that can change a result."""
    versions = {}
    for library in sorted(_closure(modules)[1] & _RESULT_LIBRARIES):
        name = _DISTRIBUTIONS.get(library, library)
        try:
            versions[name] = metadata.version(name).partition("+")[0]
        except metadata.PackageNotFoundError:
            continue
    return versions


@cache
def hash_code(*modules: str) -> str:
    return hash_value([code_files(*modules), library_versions(*modules)])


def imports_of(path: Path) -> list[str]:
    """Every module, or name within one, that a source file imports when it runs."""
    return list(_imports(ast.parse(path.read_bytes())))


@cache
def _closure(modules: tuple[str, ...]) -> tuple[set[Path], set[str]]:
    files: set[Path] = set()
    libraries: set[str] = set()
    waiting = list(modules)
    while waiting:
        name = waiting.pop()
        path = SOURCE_ROOT.joinpath(*name.split(".")).with_suffix(".py")
        if not name.startswith("lifesent."):
            libraries.add(name.partition(".")[0])
        elif path not in files and path.is_file():
            files.add(path)
            waiting += _cached_imports(path)
    return files, libraries


def _imports(node: ast.AST) -> Iterator[str]:
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom) and node.module:
        yield from (node.module, *(f"{node.module}.{alias.name}" for alias in node.names))
    elif not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
        for child in ast.iter_child_nodes(node):
            if not isinstance(child, ast.expr):
                yield from _imports(child)


_cached_imports = cache(imports_of)
_hash_source = cache(hash_path)
