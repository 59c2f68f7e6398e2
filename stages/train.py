from lifesent.research.jobs.train_run import train_run
from stages.common import run_stage
from stages.params import Params


def main(params: Params, name: str) -> None:
    train_run(params.layout, name, params.run(name), params.settings(name), params.entry.text, params.compute)


if __name__ == "__main__":
    run_stage(main, "run")
