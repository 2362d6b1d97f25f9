"""Everything that is kept in Redis, and the Redis it is kept in."""
