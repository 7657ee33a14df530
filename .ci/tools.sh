# shellcheck shell=bash
# Source this to put the linter, and the real programs that the tests drive, on
# the PATH. They are installed once, outside the checkout. Without micromamba or
# npm, those already on the PATH serve, and a test whose program is missing
# skips itself.

ci_cache=${XDG_CACHE_HOME:-$HOME/.cache}/code-mcp-ci

# ci_install DIR INSTALLER PACKAGE... fills DIR unless it already holds these packages.
ci_install() {
  local dir=$1 installer=$2
  shift 2
  [[ $(cat "$dir/.packages" 2>/dev/null) == "$*" ]] && return
  echo "installing $*"
  rm -rf "$dir"
  "$installer" "$dir" "$@" && echo "$*" >"$dir/.packages"
}

ci_conda() { micromamba create --yes --quiet --channel conda-forge --prefix "$@"; }
ci_npm() { npm install --silent --no-audit --no-fund --prefix "$@"; }

if command -v micromamba >/dev/null; then
  ci_install "$ci_cache/conda" ci_conda golangci-lint=2.12 ruff pytest zsh fish
  export PATH=$ci_cache/conda/bin:$PATH
  # Fixtures with reftable or index.skipHash need a recent git. It stays off the
  # PATH, so that everything else runs with the system's.
  ci_install "$ci_cache/git" ci_conda 'git>=2.48'
  export CODE_MCP_TEST_GIT=$ci_cache/git/bin/git
fi

if command -v npm >/dev/null; then
  ci_install "$ci_cache/npm" ci_npm eslint@9 typescript@5 jest@29 vitest@3
  export PATH=$ci_cache/npm/node_modules/.bin:$PATH
fi

for ci_program in golangci-lint ruff pytest zsh fish eslint tsc jest vitest; do
  command -v "$ci_program" >/dev/null || echo "missing: $ci_program" >&2
done
