from samedeal.storage.memory import saved_memory
from tests.support.nodes import running_node


async def test_without_redis_a_deleted_name_leaves_the_file_and_the_room_survives(tmp_path, player):
    file = tmp_path / "memory.sqlite"
    async with saved_memory(file, "memory") as database, running_node(database) as node:
        host, guest = await player(node, "Zebedee"), await player(node, "south")
        await guest.join(code := await host.create_room())
        await database.save()
        assert b"Zebedee" in file.read_bytes()

        await node.services.admin.moderation.delete(host.id)

        assert not any(b"ebedee" in path.read_bytes() for path in tmp_path.iterdir())

    async with saved_memory(file, "memory") as database, running_node(database) as node:
        await (back := await player(node, token=guest.token)).join(code)
        assert [each["name"] for each in back.room["members"]] == ["south"]
