"""./run --help. It uses the standard library alone, so that it works before anything is installed."""

from tools import EXPERIMENTS, experiment_names, has_been_run

USAGE = """\
./run                       run the starter experiment with `dvc repro` (under 3 minutes, no download)
./run NAME [ARGUMENTS]      run a named experiment; any arguments go to `dvc repro`
./run NAME --only RUN...    train just these runs, and print their scores
./run show [NAME]           `dvc exp show`, with only the parameters and scores that differ
./run generate [NAME]       bring every dvc.yaml and params.yaml up to date, or write those of a new experiment
./run check                 list the experiments that are not fresh, then run the starter again and compare its scores
./run check --fresh [NAME]  only list them, in seconds, and fail if there is one
./run check NAME            train its quick runs and a short form of each network, and compare them with what is
                            committed. --fold N checks one fold, and --record writes the networks' probabilities
./run splits [NAME]         export the splits as a CSV, for a model from another repository
./run test [ARGUMENTS]      run the tests; any arguments go to pytest
./run lint                  run ruff, mypy and the import rules
./run bench [PARTS]         measure speed and memory beside peers, into metrics/benchmarks.json (an hour)
./run bench --beside REV    time the main commands here and in a Git revision; add `workspace` for large ones, or
                            `idle` for a `dvc repro` with nothing to do
./run report-quality        score the topics and trends of `lifesent report`, into metrics/report.json (30 minutes)
./run attention             measure where BLAN's attention falls, into metrics/attention.json (10 minutes)
./run screenshots           take the docs' screenshots again, with Chromium
./run docs                  refill the docs' tables from metrics/
./run packaged-model        train and score the model that ships in the package, with `dvc repro` (two hours)"""


def usage() -> str:
    done = [name for name in experiment_names() if has_been_run(name)]
    others = [name for name in experiment_names() if name not in done]
    groups = {"Experiments, with rough times on two cores:": done, "Never run, so their times are guesses:": others}
    lists = ["\n".join([heading, *map(_line, names)]) for heading, names in groups.items() if names]
    return "\n\n".join([USAGE, *lists])


def _line(name: str) -> str:
    text = (EXPERIMENTS / f"{name}.yaml").read_text(encoding="utf-8")
    header = dict(line.split(": ", 1) for line in text.splitlines() if line.startswith(("about: ", "time: ")))
    return f"  {name:<27}{header['time']:<10}{header['about']}"


if __name__ == "__main__":
    print(usage())
