"""Connects to Redis or its in-memory substitute, and backs up, restores and migrates the data in it."""
