from stages.common import run_stage
from stages.params import Params
from stages.traces import write_run_traces


def main(params: Params) -> None:
    write_run_traces(params, only_reviews=False)


if __name__ == "__main__":
    run_stage(main)
