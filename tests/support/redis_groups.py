"""Redis alone, under Sentinel or as a cluster, in real processes on loopback."""

import contextlib
import time

import redis

from tests.support.redis import DURABLE, RedisServer, free_port, wait_until

# A replica that is sent the whole data set should get it at once.
REPLICATING = (*DURABLE, "--repl-diskless-sync-delay", 0)


class _Group(contextlib.ExitStack):
    """Starts on entry, and kills every process on exit."""

    replicas_each = 1

    def __init__(self, directory, front=lambda port: port):
        """`front` gives the port by which everyone is to reach a port."""
        super().__init__()
        self._front = front
        self.directory = directory
        self.servers = []

    def __enter__(self):
        try:
            self._start()
            self.settle()
        except BaseException:
            self.close()
            raise
        return self

    def primaries(self):
        return [server for server in self.servers if _replication(server).get("role") == "master"]

    def replicas_of(self, primary):
        return [each for each in self.servers if _replication(each).get("master_port") == primary.public_port]

    def settle(self):
        """Waits until every process is in its place, so that the group can take another failure."""
        wait_until(self._settled, "the Redis group to settle", seconds=120)

    def fail_over(self, primary):
        """kill -9 of a primary. It comes back only once a replica has taken its place."""
        heirs = self.replicas_of(primary)
        primary.kill()
        wait_until(lambda: self._promoted(heirs), "a replica to take over", seconds=120)
        primary.start()

    def _promoted(self, heirs):
        return set(heirs) & set(self.primaries())

    def _replicated(self, shards):
        primaries = self.primaries()
        links = [_replication(server).get("master_link_status") for server in self.servers]
        return (
            len(primaries) == shards
            and links.count("up") == len(self.servers) - shards
            and all(len(self.replicas_of(primary)) == self.replicas_each for primary in primaries)
        )

    def _add(self, name, *options, **settings):
        server = RedisServer(self.directory / name, *options, **settings)
        server.public_port = self._front(server.port)
        for option in ("--replica-announce-port", "--cluster-announce-port"):
            server.options += (option, str(server.public_port))
        return self.enter_context(server)


class SingleServer(_Group):
    replicas_each = 0

    def _start(self):
        self.servers.append(self._add("redis", *DURABLE))
        self.url = f"redis://{_addresses(self.servers)}"

    def _settled(self):
        return self._replicated(1)


class SentinelGroup(_Group):
    """A primary, two replicas and three sentinels."""

    replicas_each = 2

    def _start(self):
        self.servers.append(primary := self._add("redis0", *REPLICATING))
        for name in ("redis1", "redis2")[: self.replicas_each]:
            self.servers.append(
                self._add(name, *REPLICATING, config=f"replicaof 127.0.0.1 {primary.public_port}\n")
            )
        wait_until(lambda: self._replicated(1), "the replicas")
        watch = (
            f"sentinel monitor races 127.0.0.1 {primary.public_port} 2\n"
            "sentinel down-after-milliseconds races 1000\nsentinel failover-timeout races 3000\n"
        )
        self.sentinels = [self._add(f"sentinel{n}", "--sentinel", config=watch) for n in range(3)]
        for sentinel in self.sentinels:
            # Or it takes them 10 s to demote a primary that has come back.
            sentinel.client.execute_command("SENTINEL", "DEBUG", "INFO-PERIOD", 1000, "PUBLISH-PERIOD", 500)
        self.url = f"redis+sentinel://{_addresses(self.sentinels)}/races"

    def _named(self):
        return [sentinel.client.sentinel_master("races") for sentinel in self.sentinels]

    def _promoted(self, heirs):
        return all(view["port"] in [heir.public_port for heir in heirs] for view in self._named())

    def _settled(self):
        return self._replicated(1) and all(
            (view["port"], view["flags"], view["num-other-sentinels"], view["num-slaves"])
            == (self.primaries()[0].public_port, "master", 2, self.replicas_each)
            for view in self._named()
        )


class SentinelPair(SentinelGroup):
    """A primary, one replica and three sentinels."""

    replicas_each = 1


class ClusterGroup(_Group):
    """Three primaries with a replica each."""

    def _start(self):
        for _ in range(6):
            self._join()
        for number, (primary, replica) in enumerate(zip(self.servers[:3], self.servers[3:], strict=True)):
            _cluster(primary, "ADDSLOTSRANGE", 16384 * number // 3, 16384 * (number + 1) // 3 - 1)
            name = _cluster(primary, "MYID")
            wait_until(lambda: _cluster(replica, "REPLICATE", name), "the nodes to meet")  # noqa: B023
        self.url = f"redis+cluster://{_addresses(self.servers)}"

    def _join(self):
        options = (*REPLICATING, "--cluster-enabled", "yes", "--cluster-node-timeout", 1500)
        # A replica that has only just copied its primary may still be promoted.
        options += ("--cluster-replica-validity-factor", 0, "--repl-ping-replica-period", 1)
        bus = free_port()
        public_bus = self._front(bus)
        options += ("--cluster-port", bus, "--cluster-announce-bus-port", public_bus)
        server = self._add(f"redis{len(self.servers)}", *options)
        server.public_bus = public_bus
        _cluster(server, "SET-CONFIG-EPOCH", len(self.servers) + 1)
        for other in self.servers:
            _cluster(server, "MEET", "127.0.0.1", other.public_port, other.public_bus)
        self.servers.append(server)
        return server

    def add_primary(self):
        """One that has no slot yet."""
        server = self._join()
        name = _cluster(server, "MYID")
        wait_until(lambda: all(name in _cluster(each, "NODES") for each in self.servers), "the nodes to meet")
        wait_until(lambda: b"cluster_state:ok" in _cluster(server, "INFO"), "the new primary to serve")
        return server

    def owner(self, key):
        slot = _cluster(self.primaries()[0], "KEYSLOT", key)
        slots = _cluster(self.primaries()[0], "SLOTS")
        port = next(primary[1] for first, last, primary, *_ in slots if first <= slot <= last)
        return next(server for server in self.servers if server.public_port == port)

    def move_slots(self, keys, seconds):
        """All go to one primary, since Redis can lose track of moves in both directions at once."""
        primaries = self.primaries()
        with self.moving_slots(keys, primaries[primaries.index(self.owner(keys[0])) - 1]):
            time.sleep(seconds)

    @contextlib.contextmanager
    def moving_slots(self, keys, target):
        """Moves each key's slot as `redis-cli` does, and rests with one key of each moved."""
        moves = {
            _cluster(target, "KEYSLOT", key): self.owner(key) for key in keys if self.owner(key) != target
        }
        for slot, source in moves.items():
            _cluster(target, "SETSLOT", slot, "IMPORTING", _cluster(source, "MYID"))
            _cluster(source, "SETSLOT", slot, "MIGRATING", _cluster(target, "MYID"))
            _migrate(source, target, slot, 1)
        yield
        for slot, source in moves.items():
            while _migrate(source, target, slot, 100):
                pass
            for primary in dict.fromkeys([target, source, *self.primaries()]):
                _cluster(primary, "SETSLOT", slot, "NODE", _cluster(target, "MYID"))

    def _settled(self):
        views = [_cluster(server, "NODES") for server in self.servers]
        return (
            self._replicated(3)
            and all(view.count(b"slave") == 3 and b"fail" not in view for view in views)
            and all(b"cluster_state:ok" in _cluster(server, "INFO") for server in self.servers)
            and len({_owners(server) for server in self.servers}) == 1
        )


def _owners(server):
    return frozenset((first, last, primary[1]) for first, last, primary, *_ in _cluster(server, "SLOTS"))


def _migrate(source, target, slot, count):
    if keys := _cluster(source, "GETKEYSINSLOT", slot, count):
        source.client.migrate("127.0.0.1", target.port, keys, 0, 5000)
    return keys


def _cluster(server, *words):
    return server.client.execute_command("CLUSTER", *words)


def _replication(server):
    try:
        return server.client.info("replication")
    except redis.RedisError:
        return {}


def _addresses(servers):
    return ",".join(f"127.0.0.1:{server.public_port}" for server in servers)
