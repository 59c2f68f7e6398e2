"""The file on which each train stage depends.

DVC gives all stages of a `foreach` the same dependencies, apart from names taken from the item. So each run depends on
one file in its method's folder, which holds the checksums of exactly what the run reads. `trace_code` writes the
folders of the methods that read only reviews, and `trace_inputs`, which waits for knowledge and vectors, the others.
"""

from lifesent.research.jobs.trace import data_used, models_used, modules_used, reads_only_reviews
from lifesent.storage.atomic import write_json
from lifesent.storage.checksums import code_files
from stages.params import Params


def write_traces(params: Params, *, only_reviews: bool) -> None:
    for method in params.methods:
        if reads_only_reviews(method) == only_reviews:
            runs = [name for name, run in params.runs.items() if run.method == method]
            # DVC warns of an empty output, and most methods have no run.
            write_json(params.layout.traces(method) / "_runs.json", runs)
            for name in runs:
                _write_trace(params, name, only_reviews)


def _write_trace(params: Params, name: str, only_reviews: bool) -> None:
    run = params.run(name)
    models = models_used(run.method, params.settings(name))
    folds = [] if only_reviews else run.folds or []
    trace = {
        "code": code_files(*modules_used(*map(type, models))),
        "data": {f"fold-{fold}": data_used(params.layout, run, models, fold) for fold in folds},
    }
    write_json(params.layout.traces(run.method) / f"{name}.json", trace)
