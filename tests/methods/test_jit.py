"""Compiled code where nothing can be cached."""

import os
import subprocess
import sys


def test_kernels_need_no_cache_folder():
    script = (
        "import lifesent.methods.bayes.lsc_descent, lifesent.methods.neural.networks.kernels;"
        "import lifesent.methods.lifelong_linear.compiled_scoring; from lifesent.methods.jit import cached_jit;"
        "print(cached_jit()(lambda x: 2 * x)(21))"
    )
    nowhere = {**os.environ, "NUMBA_CACHE_LOCATOR_CLASSES": "IPythonCacheLocator"}
    assert subprocess.check_output([sys.executable, "-c", script], env=nowhere, text=True).split() == ["42"]


def test_a_full_cache_folder_does_not_stop_the_work(tmp_path):
    (tmp_path / "kernel.py").write_text(
        "import resource\nfrom lifesent.methods.jit import cached_jit\n"
        "def double(x): return 2 * x\n"
        "compiled = cached_jit()(double)\n"
        "if input() == 'full': resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))\n"
        "print(compiled(21))"
    )
    environment = {**os.environ, "NUMBA_CACHE_DIR": str(tmp_path / "cache")}
    for room, cached in (("full", 0), ("free", 1)):
        printed = subprocess.check_output(
            [sys.executable, tmp_path / "kernel.py"], input=room, env=environment, text=True
        )
        assert (printed.split(), len(list(tmp_path.rglob("*.nbc")))) == (["42"], cached)
