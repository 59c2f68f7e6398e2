from lifesent.research.jobs.knowledge import assemble_knowledge
from stages.common import run_stage
from stages.params import Params


def main(params: Params) -> None:
    assemble_knowledge(params.layout, params.folds, params.entry.text)


if __name__ == "__main__":
    run_stage(main)
