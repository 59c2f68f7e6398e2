from lifesent.research.jobs.preprocess import preprocess
from stages.common import run_stage
from stages.params import Params


def main(params: Params) -> None:
    preprocess(params.layout.source, params.layout.prepared, params.entry.text, params.split, params.compute)


if __name__ == "__main__":
    run_stage(main)
