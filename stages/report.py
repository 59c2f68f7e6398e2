from lifesent.knowledge.knowledge_base import KnowledgeBase
from lifesent.research.page.assembly import build_report
from stages.common import located, run_stage, watch
from stages.params import Params


def main(params: Params) -> None:
    watch(params, "speed")
    folders, layout = params.folders, params.layout
    settings = located(params.report, "speed")
    knowledge = KnowledgeBase.load(layout.knowledge(params.folds[0]))
    build_report(
        params.corpus,
        folders.metrics,
        params.run_folders,
        layout.prepared,
        settings,
        folders.report,
        knowledge,
        params.entry.text,
        params.evaluation,
    )


if __name__ == "__main__":
    run_stage(main)
