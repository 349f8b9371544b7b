version: "2"
run:
  build-tags: [corpus]
linters:
  default: standard
  enable: [copyloopvar, errorlint, gocritic, intrange, misspell, modernize, nolintlint, revive, unconvert, unparam, usetesting]
  settings:
    errcheck:
      # Files are closed unchecked only after reading; a terminal's errors have nowhere to go.
      exclude-functions: [fmt.Fprintf, fmt.Fprintln, fmt.Fprint, (io/fs.File).Close, (*os.File).Close]
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/mapwalk/mapwalk]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
