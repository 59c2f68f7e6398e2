from lifesent.knowledge.knowledge_base import KnowledgeBase
from lifesent.research.page.build import build_report
from lifesent.research.page.experiment_results import ExperimentResults
from stages.common import located, run_stage, watch
from stages.params import Params


def main(params: Params) -> None:
    watch(params, "speed")
    folders, layout = params.folders, params.layout
    settings = located(params.report, "speed")
    knowledge = KnowledgeBase.load(layout.knowledge(params.folds[0]))
    results = ExperimentResults(params.corpus, folders.metrics, params.run_folders, params.borrowed)
    build_report(results, layout.prepared, knowledge, params.entry.text, params.evaluation, settings, folders.report)


if __name__ == "__main__":
    run_stage(main)
