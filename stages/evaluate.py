from lifesent.research.results.evaluate import evaluate, write_manifest
from lifesent.research.results.sheets import OPTIONAL
from stages.common import located, run_stage, watch
from stages.params import RECORDED, Params


def main(params: Params, declared: list[str]) -> None:
    """`declared` names the optional tables that dvc.yaml lists as outputs."""
    watch(params, "predictions")
    external = {name: located(source) for name, source in params.evaluation.external.items()}
    settings = params.evaluation.model_copy(update={"external": external})
    metrics = params.folders.metrics
    evaluate(params.run_folders, params.layout.prepared, settings, metrics, params.borrowed)
    # DVC fails without them, though a trial's `-S` may have taken away the runs that fill them.
    for name in declared:
        if not (metrics / name).exists():
            OPTIONAL[name].write(metrics, [])
    recorded = params.model_dump(include={"corpus", *RECORDED})
    recorded["corpus_entry"] = params.entry.model_dump(exclude_defaults=True)
    write_manifest(params.run_folders, params.layout.prepared, recorded, metrics)


if __name__ == "__main__":
    run_stage(main, "declared", nargs="*")
