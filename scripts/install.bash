# Ways of installing outside tools, for the other scripts to source.

# Installs Debian packages. Fails, without asking for a password, where that is not possible.
apt_install() {
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
  command -v apt-get >/dev/null || return 1
  if ((EUID != 0)); then
    sudo -n true 2>/dev/null || return 1
    apt=(sudo -n "${apt[@]}")
  fi
  echo "Installing with apt-get: $*" >&2
  "${apt[@]}" update && "${apt[@]}" install --yes --no-install-recommends "$@" >/dev/null
}
