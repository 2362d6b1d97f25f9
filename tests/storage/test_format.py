"""What release 1.0 stored must stay readable. If this fails, mend the code: never remake the files."""

import json

from tests.storage.test_backup import samedeal
from tests.support.samples import DATA
from tests.support.waiting import wait_until

MID_RACE, *ANSWERS = map(json.loads, (DATA / "format-1.jsonl").read_text().splitlines())


def cut_to(answer, recorded):
    """An answer without the fields that have been added since."""
    if isinstance(answer, dict) and isinstance(recorded, dict):
        return {name: cut_to(answer[name], recorded[name]) for name in recorded if name in answer}
    if isinstance(answer, list) and isinstance(recorded, list) and len(answer) == len(recorded):
        return list(map(cut_to, answer, recorded))
    return answer


async def check_answers(server):
    for row in ANSWERS:
        assert cut_to((await server.get(row["path"])).json(), row["answer"]) == row["answer"], row["path"]


async def test_a_backup_of_format_1_reads_back_through_a_server(start_server, player, tmp_path):
    assert (await samedeal("restore", DATA / "format-1.backup", "--data-dir", tmp_path)).exit_code == 0
    server = await start_server(data_dir=tmp_path)
    await check_answers(server)
    assert (await samedeal("admin", "rebuild", "--data-dir", tmp_path)).exit_code == 0
    await check_answers(server)

    east = await player(server, token=MID_RACE["token"])
    west = await player(server, recovery=MID_RACE["recovery"])
    assert (east.name, west.name) == ("east", "west")
    for racer in (east, west):
        await racer.join(MID_RACE["room"])
        await racer.resign()
    assert [line["text"] for line in east.chat] == MID_RACE["chat"]

    async def replayed():
        return (await server.get(f"/api/races/{MID_RACE['race']}")).json().get("racers")

    racers = await wait_until(replayed)
    assert [[move for _, move, _ in racer["steps"]] for racer in racers] == MID_RACE["moves"]
