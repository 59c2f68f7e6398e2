"""The parts of a report's page, each laid out from the findings."""
