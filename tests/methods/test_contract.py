import subprocess
import sys

import pytest

from lifesent.errors import LifesentError
from lifesent.methods.table import METHODS, create
from support.contract import CHECKS


@pytest.mark.parametrize("check", CHECKS)
@pytest.mark.parametrize("name", METHODS)
def test_method(name, check, tmp_path):
    check(name, tmp_path)


def test_an_unknown_method_or_setting_is_named():
    with pytest.raises(LifesentError, match="Did you mean blan"):
        create("blann")
    with pytest.raises(LifesentError, match=r"blan\.hiden: unknown key\. Did you mean hidden"):
        create("blan", {"hiden": 3})


def test_naming_every_method_loads_no_heavy_library():
    code = "import sys; from lifesent.methods.table import *; list(map(create, METHODS)); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"torch", "nltk", "mlxtend", "gensim", "dvc", "numba", "pandas", "sklearn"} & set(loaded)
