"""A running node: room logs, commits, due jobs, projections and solver workers. It knows no feature."""
