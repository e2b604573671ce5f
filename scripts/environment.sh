# Sourced by scripts/serve and scripts/test: `prepare SPEC` makes .venv current and puts it on PATH.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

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

prepare() {
    local venv="$root/.venv" python stamp wanted
    if ! "$venv/bin/python" -m pip --version >/dev/null 2>&1; then
        python=$(find_python) || exit 1
        "$python" -m venv --clear "$venv" ||
            fail "Python cannot make a virtual environment; on Debian or Ubuntu run: sudo apt install python3-venv"
    fi
    export VIRTUAL_ENV="$venv" PATH="$venv/bin:$PATH"
    # The browser client is built by the install, so its sources count too.
    wanted=$(cd "$root" && find pyproject.toml constraints.txt clients/web \( -name node_modules -o -name dist \) -prune -o -type f -exec cksum {} + | sort | cksum)
    stamp="$venv/installed-${1//[^a-z]/}"
    if [ "$(cat "$stamp" 2>/dev/null)" != "$wanted" ]; then
        echo "Installing into $venv. The first time, this takes a few minutes." >&2
        (cd "$root" && python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e "$1")
        echo "$wanted" >"$stamp"
    fi
}
