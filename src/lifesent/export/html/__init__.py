"""The parts, charts and templates of every page: the pipeline's report, `report` and `explain`."""
