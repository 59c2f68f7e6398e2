import re
from importlib import import_module

import lifesent


def test_each_name_that_the_package_lists_as_public_can_be_imported():
    listed = re.findall(r"from (\S+) import (.*)", lifesent.__doc__)
    assert listed
    for module, names in listed:
        assert all(hasattr(import_module(module), name) for name in names.split(", ")), module
