# Shared by the scripts beside it: what each needs from Debian, and how to get it.
# shellcheck shell=bash disable=SC2034
set -euo pipefail

CALLER_DIR=$PWD
cd "$(dirname "${BASH_SOURCE[0]}")/.."

RUN_PACKAGES=(adwaita-icon-theme librsvg2-common shared-mime-info fonts-cantarell fonts-noto-cjk)
BUILD_PACKAGES=(gcc g++ meson ninja-build pkg-config gettext libxml2-utils libgtk-4-dev
    libadwaita-1-dev libjson-glib-dev libfast-float-dev libsvm-dev liblapacke-dev
    liblapack-dev libblas-dev libzstd-dev libzip-dev libxml2-dev libreadstat-dev
    libxlsxwriter-dev "${RUN_PACKAGES[@]}")
TEST_PACKAGES=(xvfb xauth xdotool dbus at-spi2-core python3-pyatspi python3-pil imagemagick
    poppler-utils locales desktop-file-utils appstream)

install_missing() {
    local package missing=() sudo=()

    if ! command -v apt-get >/dev/null; then
        echo "This is not Debian, so nothing is installed for you. Needed, by Debian's names: $*" >&2
        return
    fi
    for package; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || sudo=(sudo)
    echo "Installing with ${sudo[*]:+sudo }apt-get: ${missing[*]}" >&2
    "${sudo[@]}" apt-get update
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install --yes --no-install-recommends "${missing[@]}"
}

# configure FOLDER [MESON OPTION…]
configure() {
    [[ -f $1/build.ninja ]] || meson setup "$@"
}
