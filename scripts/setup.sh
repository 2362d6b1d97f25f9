# shellcheck shell=bash
# Sourced by run and test: installs what is missing, and does nothing when nothing is.
# It keeps to bash 3.2, which is what macOS has.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
python=$root/.venv/bin/python
export PATH=$root/.tools/bin:$PATH:/usr/sbin
# Otherwise Python would compile the same source each time that it starts.
unset PYTHONDONTWRITEBYTECODE

say() { printf '%s\n' "$*" >&2; }
has() { command -v "$1" >/dev/null 2>&1; }

# step TITLE COMMAND...
step() {
  local title=$1 began=$SECONDS
  shift
  say "$title..."
  "$@" && say "$title: done in $((SECONDS - began)) s."
}

find_python() {
  local name
  for name in python3 python3.14 python3.13 python3.12 python3.11; do
    # Debian packages ensurepip apart from Python, and no virtual environment can be made without it.
    "$name" -c 'import sys, ensurepip; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && command -v "$name" && return
  done
}

has_python() { "$python" -c '' 2>/dev/null || find_python >/dev/null; }
has_redis() { has redis-server || has valkey-server; }
has_new_redis() {
  local name
  for name in redis-server valkey-server; do
    [[ $("$name" --version 2>/dev/null) =~ v=([0-9]+) ]] && [ "${BASH_REMATCH[1]}" -ge 7 ] && return
  done
}
has_nginx() { has nginx; }
has_openssl() { has openssl; }
has_compiler() {
  has cc && "$(find_python)" -c 'import os, sys, sysconfig as s; sys.exit(not os.path.exists(s.get_path("include") + "/Python.h"))'
}
has_chromium() {
  [ -n "${CHROMIUM:-}" ] || has chromium || has chromium-browser || has google-chrome ||
    [ -d /Applications/Chromium.app ] || [ -d "/Applications/Google Chrome.app" ]
}
# A bare system has only DejaVu, which is wider than any phone's font.
has_fonts() { ! has apt-get || [ -d /usr/share/fonts/truetype/liberation ]; }
has_firefox() { has firefox-esr || has firefox; }
has_webkit() { has WebKitWebDriver; }
has_xvfb() { has Xvfb; }
has_node() {
  has npm && node -e 'const [a, b] = process.versions.node.split(".").map(Number)
    process.exit(a > 22 || (a == 22 && b >= 12) || (a == 20 && b >= 19) ? 0 : 1)' 2>/dev/null
}

# packages MANAGER PROGRAM...
packages() {
  local manager=$1 program
  shift
  for program; do
    case $manager:$program in
      apt-get:python) echo python3 python3-venv ;;
      dnf:python) echo python3 ;;
      apt-get:redis) echo redis-server ;;
      dnf:redis | pacman:redis) echo valkey ;;
      apt-get:compiler) echo gcc python3-dev ;;
      dnf:compiler) echo gcc python3-devel ;;
      *:compiler) echo gcc ;;
      brew:chromium) echo google-chrome ;;
      apt-get:fonts) echo fonts-liberation ;;
      apt-get:firefox) echo firefox-esr ;;
      apt-get:webkit) echo webkit2gtk-driver ;;
      dnf:webkit) echo webkitgtk6.0 ;;
      pacman:webkit) echo webkitgtk-6.0 ;;
      dnf:xvfb) echo xorg-x11-server-Xvfb ;;
      pacman:xvfb) echo xorg-server-xvfb ;;
      *) echo "$program" ;;
    esac
  done | xargs
}

install_command() {
  if has apt-get; then
    echo "apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends $(packages apt-get "$@")"
  elif has dnf; then
    echo "dnf install -y $(packages dnf "$@")"
  elif has pacman; then
    echo "pacman -S --needed --noconfirm $(packages pacman "$@")"
  elif has brew; then
    echo "brew install $(packages brew "$@")"
  fi
}

# A no is remembered, so that the same question does not come at every start.
may_sudo() {
  local declined=$root/.tools/declined answer
  has sudo && [ -t 0 ] && ! grep -qxF "$1" "$declined" 2>/dev/null || return 1
  read -r -p "Run it with sudo now? [y/N] " answer || return 1
  case $answer in [yY]*) return 0 ;; esac
  mkdir -p "$root/.tools" && echo "$1" >>"$declined"
  return 1
}

# Installs whichever of the named programs are missing, and goes on if it cannot.
install_programs() {
  local missing=() program command
  for program; do "has_$program" || missing+=("$program"); done
  [ ${#missing[@]} -gt 0 ] || return 0
  command=$(install_command "${missing[@]}")
  say "Missing: ${missing[*]}.${command:+ To install: $command}"
  if [ -z "$command" ]; then
    false
  elif [ "$(id -u)" = 0 ] || [[ $command == brew* ]]; then
    sh -c "$command" </dev/null >&2
  else
    may_sudo "$command" && sudo sh -c "$command" >&2
  fi || say "Going on without."
}

make_venv() {
  local base
  "$python" -c 'import pip' 2>/dev/null && return
  base=$(find_python) || { say "Same Deal needs Python 3.11 or newer, with its venv module."; exit 1; }
  step "Making .venv" "$base" -m venv --clear "$root/.venv"
}

pip_install() { "$python" -m pip install --quiet --disable-pip-version-check "$@" >&2; }

# install_tool PACKAGE PROGRAM...: for what distributions lack, or have too old. It needs no sudo.
# Only the programs named go on PATH, so that a package's own openssl, say, hides nothing.
install_tool() {
  local package=$1 name=${1%% *} program
  shift
  say "Installing $name from conda-forge into .tools."
  pip_install "py-rattler>=0.30,<0.31" &&
    "$python" "$root/scripts/install_tool.py" "$root/.tools/$name" "$package" || return
  mkdir -p "$root/.tools/bin"
  for program; do ln -sf "../$name/bin/$program" "$root/.tools/bin/$program"; done
  hash -r
}

install_node() { install_tool "nodejs 22.*" node npm npx; }

# Some distributions' Redis is older than the server accepts. Without one, the server still runs.
renew_redis() { has_new_redis || install_tool "redis-server 8.*" redis-server || say "Going on without."; }

# install_project EXTRA
install_project() {
  local stamp=$root/.venv/installed${1:+-$1} wanted bytecode=--compile
  wanted="$root $(cat "$root/pyproject.toml" "$root/requirements.lock" | cksum)"
  [ "$(cat "$stamp" 2>/dev/null)" != "$wanted" ] || return 0
  # A server imports a small part of what is installed, and Python compiles that part as it does so.
  [ -n "$1" ] || bytecode=--no-compile
  # From inside the checkout, because pip misreads some paths that hold brackets or spaces.
  (
    cd "$root" || exit
    step "Installing the build tools" pip_install $bytecode --constraint requirements.lock hatchling setuptools
    "$python" scripts/build.py --client &
    # Without the hook, which would build the client again and compile the solver.
    HATCH_BUILD_NO_HOOKS=true step "Installing the Python packages" pip_install $bytecode \
      --constraint requirements.lock --no-build-isolation mypy --editable ".${1:+[$1]}" || { wait; exit 1; }
    wait $!
  )
  echo "$wanted" >"$stamp"
}

# prepare EXTRA [OPTION OF build.py]
prepare() {
  make_venv
  has_node || install_node
  renew_redis
  install_project "$1"
  "$python" "$root/scripts/build.py" ${2:+"$2"}
}

# Each tier of tests needs what the one before it does, and more.
prepare_fast_tests() {
  install_programs python redis compiler
  prepare dev --develop
}

prepare_standard_tests() {
  install_programs python redis compiler chromium fonts openssl
  prepare dev --develop
}

prepare_slow_tests() {
  install_programs python redis compiler chromium fonts openssl nginx
  # Apart, because one package that a distribution lacks would keep the others out too.
  install_programs firefox webkit xvfb
  prepare dev
  has geckodriver || install_tool geckodriver geckodriver
  has caddy || install_tool "caddy 2.*" caddy
  has docker-compose || install_tool docker-compose docker-compose
}
