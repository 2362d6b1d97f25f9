"""Verdicts, hints, difficulty and review. Pure: no I/O, no clock."""
