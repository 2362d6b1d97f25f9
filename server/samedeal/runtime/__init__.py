"""The parts of a running node that no feature owns: room logs, commits, jobs, projections and workers."""
