"""Gives every test one of the markers `fast`, `standard` and `slow`, by which `scripts/test` selects."""

from pathlib import Path

import pytest
from hypothesis import is_hypothesis_test

TESTS = Path(__file__).parents[1]
TIERS = ("fast", "standard", "slow")

PLACES = {
    # Each of these needs a program that only the slow tier installs, or the compiled build.
    "deploy": "slow",
    "engines": "slow",
    "installing.py": "slow",
    "test_compiling.py": "slow",
    # A browser test costs about 4 s of CPU, so only those of the main flow are marked as standard.
    "browser": "slow",
    # These kill processes or run earlier releases.
    "faults": "slow",
    "storage/test_failover.py": "slow",
    "storage/test_migration.py": "slow",
    "test_upgrade.py": "slow",
    # These try every case, or measure a server under load.
    "cli/test_bench.py": "slow",
    "features/rankings/test_rebuild.py": "slow",
    "solver/test_shortest.py": "slow",
    "solver/test_soundness.py": "slow",
    # These need no server, but too much CPU for the fast tier.
    "cli": "standard",
    "features/games/test_dealer.py": "standard",
    "features/accounts/test_passphrase.py": "standard",
    "features/accounts/test_private.py": "standard",
    "features/admin/test_erasing.py": "standard",
    "features/admin/test_files.py": "standard",
    "features/admin/test_rooms.py": "standard",
    "features/games/test_scopes.py": "standard",
    "features/games/test_crowds.py": "standard",
    "features/games/test_archive.py": "standard",
    "features/games/test_previews.py": "standard",
    "features/games/test_routes.py": "standard",
    "features/tournaments/test_model.py": "standard",
    "protocol/test_source.py": "standard",
    "rules/test_progress.py": "standard",
    "runtime/test_rooms.py": "standard",
    "runtime/test_workers.py": "standard",
    "solver": "standard",
}
"""The tier of a folder or a file. The longest path that matches counts."""


def database_of(item):
    return item.callspec.params.get("database") if hasattr(item, "callspec") else None


def tier_of(item):
    for marker in item.iter_markers():
        if marker.name in TIERS:
            return marker.name
    path = item.path.relative_to(TESTS)
    for place in (path, *path.parents):
        if tier := PLACES.get(place.as_posix()):
            return tier
    # Every server and every Redis needs a temporary folder. The `database` fixture asks for its Redis late.
    starts_a_process = "tmp_path_factory" in item.fixturenames or database_of(item) == "redis"
    return "standard" if starts_a_process or is_hypothesis_test(item.obj) else "fast"


def pytest_configure(config):
    if gone := [place for place in PLACES if not (TESTS / place).exists()]:
        raise pytest.UsageError(f"tests/support/tiers.py lists paths that do not exist: {gone}")
    for tier in TIERS:
        config.addinivalue_line("markers", f"{tier}: puts a test in the {tier} tier, whatever its folder")
    config.addinivalue_line("markers", "fakeredis: the run on fakeredis of a test that also runs on Redis")


@pytest.hookimpl(tryfirst=True)  # The markers must be there before pytest applies `-m`.
def pytest_collection_modifyitems(items):
    # The installs take minutes in one process, which would leave the others idle at the end of the run.
    items.sort(key=lambda item: item.path.name != "installing.py")
    for item in items:
        if item.path.is_relative_to(TESTS):
            item.add_marker(tier_of(item))
            if database_of(item) == "fakeredis":
                item.add_marker("fakeredis")
