"""What each method, setting and corpus is, from notes.toml."""

import tomllib
from importlib.resources import files
from inspect import cleandoc

from lifesent.methods.table import METHODS, method_class
from lifesent.research.page.experiment_results import ExperimentResults

NOTES = tomllib.loads((files(__package__) / "notes.toml").read_text(encoding="utf-8"))


def in_use(results: ExperimentResults) -> tuple[list[str], set[str]]:
    """The runs' methods, in the order of the notes, and their settings."""
    used = [results.means[run]["method"] for run in results.ranking]
    methods = [method for method in dict.fromkeys([*NOTES["methods"], *used]) if method in used]
    return methods, {kind for _, kind in results.kinds.values()} | {row["setting"] for row in results.means.values()}


def note_on(method: str) -> dict[str, str]:
    """A method that has no note is described by the first paragraph of its class's docstring."""
    if method in NOTES["methods"]:
        return NOTES["methods"][method]
    if method not in METHODS:
        return {"title": method, "description": "This method is no longer in the project."}
    kind = method_class(method)
    learns = "learns the domains one after another" if kind.sequential else "starts afresh each time that it is trained"
    description = cleandoc(kind.__doc__ or f"A method that {learns}.").partition("\n\n")[0].replace("\n", " ")
    source = f"Added to this project: {kind.__module__}.{kind.__name__}"
    return {"title": method, "description": description, "source": source}
