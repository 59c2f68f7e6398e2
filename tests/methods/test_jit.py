"""Compiled code where nothing can be cached."""

import os
import subprocess
import sys


def test_kernels_need_no_cache_folder():
    script = (
        "import lifesent.methods.bayes.lsc_descent, lifesent.methods.neural.networks.kernels;"
        "import lifesent.methods.linear.lifelong.compiled; from lifesent.methods.jit import cached_jit;"
        "print(cached_jit()(lambda x: 2 * x)(21))"
    )
    nowhere = {**os.environ, "NUMBA_CACHE_LOCATOR_CLASSES": "IPythonCacheLocator"}
    assert subprocess.check_output([sys.executable, "-c", script], env=nowhere, text=True).split() == ["42"]
