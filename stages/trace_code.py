from stages.common import run_stage
from stages.params import Params
from stages.traces import write_run_traces, write_stage_traces


def main(params: Params) -> None:
    write_stage_traces(params)
    write_run_traces(params, only_reviews=True)


if __name__ == "__main__":
    run_stage(main)
