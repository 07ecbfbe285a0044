#!/bin/sh
# Installs `swipl` or `chromium` if it is missing, with the first package manager that can, and says so.
set -eu

has() { command -v "$1" >/dev/null 2>&1; }

case "$1" in
  swipl)
    if has swipl || [ -x .venv/prolog/bin/swipl ]; then exit 0; fi
    name="SWI-Prolog" debian="swi-prolog-nox" homebrew="swi-prolog" conda="swi-prolog" ;;
  chromium)
    if has chromium || has chromium-browser || has google-chrome; then exit 0; fi
    name="Chromium" debian="chromium" homebrew="--cask chromium" conda="" ;;
  *)
    echo "usage: $0 swipl|chromium" >&2
    exit 2 ;;
esac

sudo=""
[ "$(id -u)" = 0 ] || sudo="sudo"

if has apt-get && { [ -z "$sudo" ] || has sudo; }; then
  echo "Installing $name: ${sudo:+sudo }apt-get install $debian"
  $sudo apt-get update -qq || true
  if $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$debian" >/dev/null; then
    exit 0
  fi
fi

if has brew; then
  echo "Installing $name: brew install $homebrew"
  # shellcheck disable=SC2086
  if brew install $homebrew; then exit 0; fi
fi

for manager in micromamba mamba conda; do
  if [ -n "$conda" ] && has "$manager"; then
    echo "Installing $name from conda-forge into .venv/prolog, with $manager"
    if "$manager" create --yes --quiet --prefix "$PWD/.venv/prolog" --override-channels --channel conda-forge "$conda"; then
      exit 0
    fi
  fi
done

echo "Could not install $name. Put \`$1\` on your PATH, then run make again." >&2
exit 1
