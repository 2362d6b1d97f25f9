"""Sockets, HTTP and limits. It knows no feature."""
