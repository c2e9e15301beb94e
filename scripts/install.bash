# Finding and installing outside tools, for the other scripts to source.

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

find_conda() { type -P micromamba || type -P mamba || type -P conda; }
has_conda() { find_conda >/dev/null; }

# conda_install FOLDER PACKAGE...: installs packages of conda-forge in a folder of their own.
conda_install() {
  has_conda && mkdir -p "$(dirname "$1")" || return 1
  echo "Installing ${*:2} in $1" >&2
  "$(find_conda)" create --yes --quiet --prefix "$1" --override-channels --channel conda-forge "${@:2}" >&2
}

# `provide TOOL` succeeds if the tool is on PATH, or could be installed and put there.
# To add a tool, write its `has_` and `install_` functions.
provide() { "has_$1" || { "install_$1" && "has_$1"; }; }

has_hyperfine() { command -v hyperfine >/dev/null; }
install_hyperfine() { apt_install hyperfine; }

has_chromium() { command -v chromium >/dev/null && command -v chromedriver >/dev/null; }
install_chromium() { apt_install chromium chromium-driver; }

has_firefox() { command -v firefox-esr >/dev/null || command -v firefox >/dev/null; }
install_firefox() { apt_install firefox-esr; }

node_version=20

has_node() {
  command -v npm >/dev/null && node -e "process.exit(+(parseInt(process.versions.node) < $node_version))"
}

# Debian's may be too old, so conda-forge's is tried first.
install_node() {
  local prefix=${XDG_CACHE_HOME:-$HOME/.cache}/laststone/node-$node_version
  if [[ -x $prefix/bin/node ]] || conda_install "$prefix" "nodejs=$node_version"; then
    export PATH=$prefix/bin:$PATH
  else
    apt_install nodejs npm
  fi
}

has_jq() { command -v jq >/dev/null; }
install_jq() { apt_install jq; }

has_time() { command time --version >/dev/null 2>&1; }
install_time() { apt_install time; }

has_graphviz() { command -v dot >/dev/null; }
install_graphviz() { apt_install graphviz; }

has_latex() {
  local program file
  for program in pdflatex xelatex lualatex pdftotext; do
    command -v "$program" >/dev/null || return 1
  done
  for file in booktabs.sty lmodern.sty lmroman10-regular.otf luaotfload.sty; do
    kpsewhich "$file" >/dev/null || return 1
  done
}
install_latex() {
  apt_install texlive-latex-base texlive-latex-recommended texlive-xetex texlive-luatex \
    lmodern fonts-lmodern poppler-utils
}

has_cargo_fuzz() { cargo fuzz --version >/dev/null 2>&1 && command -v "${CXX:-c++}" >/dev/null; }
install_cargo_fuzz() {
  command -v "${CXX:-c++}" >/dev/null || apt_install g++ || return 1
  cargo fuzz --version >/dev/null 2>&1 || cargo install --locked cargo-fuzz >&2
}

has_coq() { command -v coqc >/dev/null; }
install_coq() { apt_install coq; }

lean_version=4.33

has_lean() { [[ $(lean --version 2>/dev/null) == *"version $lean_version."* ]]; }

# Installs Lean from conda-forge in the user's cache, unless it is there from an earlier run.
install_lean() {
  local prefix=${XDG_CACHE_HOME:-$HOME/.cache}/laststone/lean-$lean_version
  PATH=$prefix/bin has_lean || conda_install "$prefix" "lean4=$lean_version" || return 1
  # Only `lean` goes on PATH, so that the packages that come with it hide nothing.
  mkdir -p "$prefix/only-lean" && ln -sf ../bin/lean "$prefix/only-lean/lean" || return 1
  export PATH=$prefix/only-lean:$PATH
}

has_ogsolve() { command -v ogsolve >/dev/null; }

# A peer to measure against, built for this processor as a separate program in the user's cache.
install_ogsolve() {
  local root=${XDG_CACHE_HOME:-$HOME/.cache}/laststone/ogsolve
  [[ -x $root/bin/ogsolve ]] ||
    RUSTFLAGS="-C target-cpu=native" cargo install --quiet --root "$root" ogsolve >&2 || return 1
  export PATH=$root/bin:$PATH
}

has_mutants() { cargo mutants --version >/dev/null 2>&1; }
install_mutants() { cargo install --locked --quiet cargo-mutants >&2; }

# A compiler with the standard library for WebAssembly. `wasm_cargo` runs its cargo.
wasm_target=wasm32-unknown-unknown
wasm_rust=${XDG_CACHE_HOME:-$HOME/.cache}/laststone/rust-wasm

has_wasm() { [[ -d $(rustc --print target-libdir --target $wasm_target) || -d $wasm_rust/lib/rustlib/$wasm_target ]]; }

install_wasm() {
  timeout 120 rustup target add $wasm_target || conda_install "$wasm_rust" rust "rust-std-$wasm_target"
}

# It builds in a folder of its own, so it never waits for another cargo.
wasm_build=${CARGO_TARGET_DIR:-target}/wasm
wasm_cargo() {
  local path=$wasm_rust/bin:$PATH
  [[ ! -d $(rustc --print target-libdir --target $wasm_target) ]] || path=$PATH
  PATH=$path CARGO_TARGET_DIR=$wasm_build cargo "$1" --target $wasm_target "${@:2}"
}
