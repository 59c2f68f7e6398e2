"""Errors that are shown to users without a traceback."""

from importlib.util import find_spec


class LifesentError(ValueError):
    """A fault that the user can mend. The message says what was found and what to do."""


def require_extra(extra: str, *modules: str) -> None:
    """Stop with the install command unless all `modules`, which come with `extra`, can be imported."""
    for module in modules:
        if find_spec(module) is None:
            raise LifesentError(
                f'This needs {module}, which is not installed. In a clone of lifesent, run: pip install ".[{extra}]"'
            )
