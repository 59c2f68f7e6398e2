"""The methods, a folder a family. `contract` says what each must offer, and `table` how to add one."""

# Any model must be able to save itself under its name, however its class was imported.
from lifesent.methods import table  # noqa: F401
