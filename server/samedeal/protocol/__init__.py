"""Every request, reply, push, route and error: the one source of the protocol.

`scripts/protocol/` makes the client's types and docs/reference.md from these structs and their docstrings.
A released shape may only be added to.
"""
