version: "2"

linters:
  default: standard # errcheck, govet, ineffassign, staticcheck, unused
  exclusions:
    rules:
      # The newest MCP protocol drops roots, but today's clients still send them.
      - linters: [staticcheck]
        text: "SA1019: .*the roots feature is deprecated"

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
