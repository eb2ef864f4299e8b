version: "2"

run:
  build-tags: [manpages]

linters:
  default: standard
  enable:
    - copyloopvar
    - durationcheck
    - errorlint
    - gocritic
    - intrange
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - predeclared
    - revive
    - thelper
    - unconvert
    - unparam
    - usetesting
    - wastedassign
  settings:
    errcheck:
      exclude-functions: [errors.AsType] # its result is the error in hand
  exclusions:
    presets: [std-error-handling]
    rules:
      # avo is a little language, meant to be dot-imported.
      - source: 'mmcloughlin/avo'
        linters: [revive, staticcheck]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
