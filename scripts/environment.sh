# Sourced by scripts/serve and scripts/test: `open_venv` puts .venv on PATH, and `once` keeps it current.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
venv="$root/.venv"

fail() {
    echo "error: $*" >&2
    exit 1
}

find_python() {
    local candidate
    for candidate in python3 python3.13 python3.12 python3.11 python; do
        if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$candidate"
            return
        fi
    done
    fail "Spieltisch needs Python 3.11 or later"
}

open_venv() {
    local python
    if ! "$venv/bin/python" -m pip --version >/dev/null 2>&1; then
        echo "Making a Python environment in $venv ..." >&2
        python=$(find_python) || exit 1
        "$python" -m venv --clear "$venv" ||
            fail "Python cannot make a virtual environment; on Debian or Ubuntu run: sudo apt install python3-venv"
    fi
    export VIRTUAL_ENV="$venv" PATH="$venv/bin:$PATH"
}

# The file INSTALLER is written last. Without it a package is incomplete, but pip would take it as installed.
forget_half_installed() {
    local package
    for package in "$venv"/lib/python*/site-packages/*.dist-info; do
        [ -e "$package/INSTALLER" ] || rm -rf "$package"
    done
}

with_pip() {
    forget_half_installed
    (cd "$root" && python -m pip install --quiet --disable-pip-version-check --no-compile -c constraints.txt "$@")
}

# The browser client is built by the install, so its sources count too.
checksum_of_sources() {
    (cd "$root" && find pyproject.toml constraints.txt clients/web \( -name node_modules -o -name dist \) -prune -o -type f -exec cksum {} + | sort | cksum)
}

# once NAME COMMAND...: runs the command, unless it has succeeded since the sources last changed.
once() {
    local stamp="$venv/installed-$1" wanted
    wanted=$(checksum_of_sources)
    if [ "$(cat "$stamp" 2>/dev/null)" != "$wanted" ]; then
        "${@:2}"
        echo "$wanted" >"$stamp"
    fi
}
