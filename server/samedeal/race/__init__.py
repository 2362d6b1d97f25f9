"""A room's events, commands, standings, and who may see what. Pure: no asyncio, Redis or clock."""
