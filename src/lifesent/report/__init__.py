"""`lifesent report`: how many are unhappy, about what, and whether it is getting worse."""
