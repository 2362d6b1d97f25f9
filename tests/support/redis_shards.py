"""Several Redis servers behind one endpoint, as some hosted services and proxies offer them."""

import asyncio
import contextlib
import zlib

import hiredis


@contextlib.asynccontextmanager
async def behind_one_endpoint(ports, *, refusing):
    """Gives a URL. Each command goes to its first key's shard; `refusing` rejects scripts that span two."""

    def route(command):
        name = command[0].upper()
        keys = command[3 : 3 + int(command[2])] if name.startswith(b"EVAL") else command[1:2]
        return [zlib.crc32(key) // 7 % len(ports) for key in keys] or [0]

    async def serve(reader, writer):
        shards = [await asyncio.open_connection("127.0.0.1", port) for port in ports]
        with contextlib.ExitStack() as stack, contextlib.suppress(ConnectionError):
            for opened in (writer, *(to_shard for _, to_shard in shards)):
                stack.callback(opened.close)
            commands = hiredis.Reader()
            while data := await reader.read(65536):
                commands.feed(data)
                while command := commands.gets():
                    first, *rest = route(command)
                    if refusing and set(rest) - {first}:
                        writer.write(b"-CROSSSLOT Keys in request don't hash to the same slot\r\n")
                    else:
                        writer.write(await _ask(*shards[first], command))

    async with await asyncio.start_server(serve, "127.0.0.1", 0) as endpoint:
        yield f"redis://127.0.0.1:{endpoint.sockets[0].getsockname()[1]}"


async def _ask(reader, writer, command):
    writer.write(hiredis.pack_command(tuple(command)))
    parser, reply = hiredis.Reader(), b""
    while parser.gets() is False:
        parser.feed(data := await reader.read(65536))
        reply += data
    return reply
