"""The set-up scripts, in a scratch checkout and with stand-ins for the system's installers."""

import os
import pty
import shutil
import subprocess
from pathlib import Path

import pytest

SCRIPTS = Path(__file__).parents[1] / "scripts"


@pytest.fixture
def checkout(tmp_path):
    shutil.copytree(SCRIPTS, tmp_path / "scripts")
    return tmp_path


def write(path, text=""):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def install_redis(checkout, *, user=1000, typed=None, manager="apt-get"):
    """Gives what was run as root, on a machine with nothing installed. `typed` is input from a terminal."""
    ran = write(checkout / "ran")
    stand_ins = {"id": f"echo {user}", "sudo": 'echo sudo >>ran; "$@"', manager: f'echo {manager} "$@" >>ran'}
    for name, script in stand_ins.items():
        write(checkout / "bin" / name, f"#!/bin/sh\n{script}\n").chmod(0o755)
    for name in ("dirname", "echo", "grep", "mkdir", "sh", "xargs"):
        write(checkout / "bin" / name, f'#!/bin/sh\nexec {shutil.which(name)} "$@"\n').chmod(0o755)
    keyboard, terminal = pty.openpty()
    os.write(keyboard, (typed or "").encode())
    script = "set -euo pipefail; source scripts/setup.sh; PATH=$PWD/bin; install_programs redis"
    stdin = subprocess.DEVNULL if typed is None else terminal
    subprocess.run(["bash", "-c", script], cwd=checkout, stdin=stdin, check=True)
    os.close(keyboard)
    os.close(terminal)
    return ran.read_text().splitlines()


@pytest.mark.parametrize(
    ("manager", "package"), [("apt-get", "redis-server"), ("dnf", "valkey"), ("pacman", "valkey")]
)
def test_a_yes_installs_with_sudo(checkout, manager, package):
    ran = install_redis(checkout, typed="y\n", manager=manager)
    assert (ran[0], ran[-1].split()[-1]) == ("sudo", package)


def test_a_no_is_remembered(checkout):
    assert install_redis(checkout, typed="\n") == install_redis(checkout, typed="y\n") == []


def test_with_nobody_to_ask_there_is_no_sudo(checkout):
    assert install_redis(checkout) == []


def test_root_and_homebrew_need_no_sudo(checkout):
    assert install_redis(checkout, manager="brew") == ["brew install redis"]
    assert install_redis(checkout, user=0, manager="dnf") == ["dnf install -y valkey"]


@pytest.mark.parametrize(("installed", "used"), [(None, "8.8.0"), ("6.0.16", "8.8.0"), ("7.0.15", "7.0.15")])
def test_a_redis_that_is_missing_or_too_old_comes_from_conda_forge(checkout, installed, used):
    banner = "#!/bin/sh\necho Redis server v={} sha=0:0\n"
    if installed:
        write(checkout / "bin/redis-server", banner.format(installed)).chmod(0o755)
    write(checkout / "fetched/bin/redis-server", banner.format("8.8.0")).chmod(0o755)
    installer = '#!/bin/sh\ncase $1 in *install_tool.py) mkdir -p .tools; mv fetched "$2" ;; esac\n'
    write(checkout / ".venv/bin/python", installer).chmod(0o755)
    for name in ("dirname", "ln", "mkdir", "mv"):
        write(checkout / "bin" / name, f'#!/bin/sh\nexec {shutil.which(name)} "$@"\n').chmod(0o755)
    script = "set -euo pipefail; PATH=$PWD/bin; source scripts/setup.sh; renew_redis; redis-server --version"
    assert f"v={used} " in subprocess.check_output(["bash", "-c", script], cwd=checkout, text=True)


def run_tests(checkout, *arguments, failing=""):
    """Gives the exit status of `scripts/test`, and what it ran. Calls that begin with `failing` fail."""
    steps = (
        "install_programs",
        "install_tool",
        "make_venv",
        "install_node",
        "renew_redis",
        "install_project",
    )
    with (checkout / "scripts/setup.sh").open("a") as setup:
        setup.writelines(f'{step}() {{ echo {step} "$@" >>"$root/ran"; }}\n' for step in steps)
    for program in (checkout / ".venv/bin/python", checkout / ".tools/bin/npm"):
        fails = f'[ "$1" != "{failing}" ]'
        write(program, f'#!/bin/sh\necho {program.name} "$@" >>"{checkout}/ran"\n{fails}\n').chmod(0o755)
    status = subprocess.run([checkout / "scripts/test", *arguments]).returncode
    return status, (checkout / "ran").read_text()


@pytest.mark.parametrize(
    ("flags", "selection", "browsers", "build"),
    [
        (["--fast"], "-m fast", [], "build.py --develop\n"),
        ([], "-m not slow and not fakeredis", ["chromium"], "build.py --develop\n"),
        (["--slow"], "-m slow or fast or fakeredis", ["chromium", "firefox", "webkit"], "build.py\n"),
    ],
)
def test_a_tier_installs_and_compiles_only_what_it_needs(checkout, flags, selection, browsers, build):
    status, ran = run_tests(checkout, *flags)
    assert status == 0
    assert selection in ran and build in ran
    assert [name for name in ("chromium", "firefox", "webkit") if name in ran.split()] == browsers


def test_named_tests_run_whatever_their_tier(checkout):
    assert run_tests(checkout, "--slow", "tests/rules", "-x")[1].endswith("python -m pytest tests/rules -x\n")


@pytest.mark.parametrize("first_argument", ["-m", "--prefix"], ids=["pytest", "vitest"])
def test_a_failure_in_either_language_fails_the_run(checkout, first_argument):
    status, ran = run_tests(checkout, failing=first_argument)
    assert status == 1
    assert "pytest" in ran and "npm" in ran


def test_a_first_start_compiles_nothing_before_it_serves(checkout):
    for name in ("pyproject.toml", "requirements.lock"):
        write(checkout / name)
    add_steps = "install_programs() { :; }; has_node() { :; }; renew_redis() { :; }\n"
    write(checkout / "scripts/setup.sh", (SCRIPTS / "setup.sh").read_text() + add_steps)
    logging = f'#!/bin/sh\necho "hooks off: $HATCH_BUILD_NO_HOOKS;" "$@" >>"{checkout}/ran"\n'
    write(checkout / ".venv/bin/python", logging).chmod(0o755)
    shown = subprocess.run([checkout / "scripts/run"], check=True, capture_output=True, text=True).stderr
    ran = (checkout / "ran").read_text().splitlines()
    assert [line.split()[-1] for line in ran if "build.py" in line] == ["--client", "--background"]
    assert [line.partition(";")[0] for line in ran if "--editable" in line] == ["hooks off: true"]
    assert ran[-1].endswith("samedeal serve")
    assert "Installing the Python packages: done in" in shown
