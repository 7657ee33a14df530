# See docs/releasing.md.
version: 2
project_name: code-mcp

builds:
  - main: ./cmd/code-mcp
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X code-mcp/cmd/internal/cli.releaseVersion={{.Version}}"]
    mod_timestamp: "{{.CommitTimestamp}}"
    hooks:
      post: go run ./cmd/release -version "{{.Version}}" -remote="{{.GitURL}}" -os {{.Os}} -arch {{.Arch}} -binary "{{.Path}}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files: [LICENSE, README.md, .code-mcp.toml.example, docs/*]

nfpms:
  - formats: [deb, rpm]
    description: &description Find, read and change code by symbol, as an MCP server and a command line
    homepage: &homepage '{{ if contains .GitURL "https://" }}{{ trimsuffix .GitURL ".git" }}{{ end }}'
    maintainer: The code-mcp authors
    license: MIT
    section: devel
    contents:
      - {src: LICENSE, dst: /usr/share/doc/code-mcp/copyright}
      - {src: README.md, dst: /usr/share/doc/code-mcp/README.md}
      - {src: docs, dst: /usr/share/doc/code-mcp/docs, type: tree}

# The formula and the manifest are written to dist and pushed nowhere. In a clone
# with no remote on GitHub they name an archive without an address.
brews:
  - repository: &nowhere {name: unused}
    url_template: &archive '{{ if contains .GitURL "github.com" }}{{ replace .ReleaseURL "/releases/tag/" "/releases/download/" }}/{{ end }}{{ .ArtifactName }}'
    skip_upload: true
    description: *description
    homepage: *homepage
    license: MIT
    test: system bin/"code-mcp", "version"

scoops:
  - repository: *nowhere
    url_template: *archive
    skip_upload: true
    description: *description
    homepage: *homepage
    license: MIT

checksum:
  name_template: checksums.txt

release:
  extra_files:
    - glob: dist/npm/*.tgz
    - glob: dist/homebrew/*.rb
    - glob: dist/scoop/*.json
    - glob: dist/*-claude-plugin.zip
    - glob: dist/server.json
