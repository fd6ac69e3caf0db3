# For the tests that open a page.
# shellcheck shell=bash

# browse FILE_URL [CHROMIUM_OPTION...]: prints the document once its scripts have run.
browse() {
    local options=(--headless --disable-gpu --disable-background-networking --no-first-run
        --user-data-dir="$PWD/browser" --virtual-time-budget=5000 --dump-dom)
    ((EUID != 0)) || options+=(--no-sandbox)
    chromium "${options[@]}" "${@:2}" "$1" 2>browser.log
}
