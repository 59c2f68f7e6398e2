"""From the runs' predictions to the files in metrics/."""
