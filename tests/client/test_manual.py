"""The bot in the manual runs as printed."""

import asyncio
import re
import sys
from pathlib import Path

MANUAL = Path(__file__).parents[2] / "docs" / "bots.md"


async def test_the_manual_s_bot_races(server, player):
    source = re.search(r"```python\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)[1]
    north = await player(server, "north")
    code = await north.create_room(seed="2", countdown=0)
    bot = await asyncio.create_subprocess_exec(
        sys.executable, "-c", source, server.url, code, stdout=asyncio.subprocess.PIPE
    )
    try:
        await north.until(lambda: len(north.room["members"]) == 2)
        await north.ready()
        await north.started()
        await north.resign()
        assert b"1 Greedy" in (await bot.communicate())[0]
    finally:
        if bot.returncode is None:
            bot.kill()
