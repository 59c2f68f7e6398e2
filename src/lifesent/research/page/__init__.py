"""An experiment's page. Python computes, and each section's words and tables are in its file in templates/."""
