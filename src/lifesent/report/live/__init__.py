"""A workspace's report for someone who keeps narrowing it: its views, their menus, and pages of their reviews."""
