# Installs the programs that ./test and ./benchmark need. Sourced, not run.

fail() {
    echo "$*" >&2
    exit 2
}

# debian PACKAGE=PROGRAM...: installs each package whose program is missing.
debian() {
    missing=
    for wanted in "$@"; do
        installed "${wanted#*=}" || missing="$missing ${wanted%%=*}"
    done
    [ -n "$missing" ] || return 0
    command -v apt-get >/dev/null || fail "This is not Debian. Install these yourself, then try again:$missing"
    as_root=
    if [ "$(id -u)" -ne 0 ]; then
        command -v sudo >/dev/null || fail "Ask an administrator to run: apt-get install$missing"
        as_root=sudo
    fi
    echo "Installing from Debian:$missing" >&2
    $as_root apt-get -qq update >&2
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq install -y --no-install-recommends $missing >&2
}

# Debian keeps its servers off an ordinary user's PATH.
installed() {
    for folder in /usr/sbin /usr/lib/postgresql/*/bin; do
        [ ! -x "$folder/$1" ] || return 0
    done
    command -v "$1" >/dev/null
}

# conda_forge NAME PACKAGE...: makes the environment NAME once. Programs.condaEnvironment finds it from Java.
conda_forge() {
    prefix="${XDG_CACHE_HOME:-$HOME/.cache}/rowcall-dev/$1"
    shift
    [ ! -e "$prefix/.complete" ] || return 0
    command -v micromamba >/dev/null ||
        fail "micromamba is needed to install $* from conda-forge. Put it on the PATH, then try again."
    echo "Installing from conda-forge into $prefix: $*" >&2
    rm -rf "$prefix"
    micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "$@" >&2
    touch "$prefix/.complete"
}
