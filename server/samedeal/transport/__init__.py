"""WebSockets, HTTP and rate limits. Nothing here depends on a feature."""
