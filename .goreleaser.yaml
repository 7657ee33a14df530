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

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files: [LICENSE, README.md, .code-mcp.toml.example, docs/*]

checksum:
  name_template: checksums.txt
