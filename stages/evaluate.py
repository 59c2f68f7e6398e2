from lifesent.evaluation.evaluate import evaluate
from lifesent.pipeline.manifest import write_manifest
from stages.common import run_stage, watch
from stages.params import Params

RECORDED = {"corpus", "split", "folds", "seeds", "bayes", "patterns", "vectors", "runs", "evaluation"}


def main(params: Params) -> None:
    watch("predictions", [external.path for external in params.evaluation.external.values()])
    evaluate(params.run_folders, params.layout.prepared, params.evaluation, params.metrics)
    recorded = {**params.model_dump(include=RECORDED), "corpus_entry": params.entry.model_dump(exclude_defaults=True)}
    write_manifest(params.layout, list(params.runs), params.folds, recorded, params.metrics / "manifest.json")


if __name__ == "__main__":
    run_stage(main)
