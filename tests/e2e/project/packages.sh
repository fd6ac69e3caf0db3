# scripts/install-packages, on a system whose package manager is made of mocks.
# shellcheck shell=bash

# mock NAME BODY
mock() {
    printf '#!/bin/bash\n%s\n' "$2" >"bin/$1"
    chmod +x "bin/$1"
}

make_system() {
    local name
    mkdir bin
    for name in awk cat dirname env grep xargs echo; do
        ln -s "$(type -P $name)" bin
    done
}

# The files `absent` and `unknown` list what is not installed and what apt does not offer.
# shellcheck disable=SC2016
add_apt() {
    : >calls
    mock node : && mock npm : && mock sudo 'exec "$@"'
    mock dpkg-query 'grep -qFx -- "${*: -1}" absent || echo installed'
    mock apt-cache '[[ -s lists ]] && ! grep -qFx -- "$2" unknown && echo "  Candidate: 1:2.3"'
    mock apt-get 'case $* in
        indextargets*) cat lists ;;
        *update) echo Packages >lists && echo update >>calls ;;
        *) echo "${*:5}" >>calls && ! grep -qwFf unknown <<<"$*" || exit 100 ;;
    esac'
}

install_packages() {
    PATH=$PWD/bin "$SOURCE/scripts/install-packages" "$@"
}

test_a_release_may_lack_an_optional_package() {
    make_system
    add_apt
    printf '%s\n' bolt-19 chromium jq graphviz shellcheck >absent
    echo bolt-19 >unknown
    : >lists
    expect_status 0 install_packages build test
    assert_equal $'update\ngraphviz chromium jq' "$(cat calls)"
    assert_matches stdout 'offers no bolt-19'

    echo bolt-19 >absent
    : >calls
    expect_status 0 install_packages build test
    assert_equal '' "$(cat calls)" 'calls when all that is offered is there'

    echo valgrind | tee absent >unknown
    expect_status 100 install_packages build
}

test_without_apt_it_names_fedoras_and_archs_packages() {
    make_system
    expect_status 0 install_packages build
    assert_matches stderr 'dnf install .* elfutils-devel .* valgrind-devel '
    assert_matches stderr 'pacman -S --needed autoconf .* libelf .* valgrind zlib'
    expect_status 0 install_packages build test lint bench fuzz
    refute_matches stderr '-dev( |$)|-dbg| - |,[a-z]|optional'
}
