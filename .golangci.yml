version: "2"

run:
  # Several checkouts, or an editor and make, may lint at once.
  allow-parallel-runners: true
  build-tags: [full]

linters:
  default: none
  enable:
    - bidichk
    - bodyclose
    - copyloopvar
    - durationcheck
    - errcheck
    - errorlint
    - fatcontext
    - gocheckcompilerdirectives
    - gocritic
    - govet
    - ineffassign
    - lll
    - makezero
    - misspell
    - modernize
    - nilerr
    - nilnesserr
    - noctx
    - nolintlint
    - reassign
    - revive
    - sloglint
    - staticcheck
    - thelper
    - unconvert
    - unparam
    - unused
    - usestdlibvars
    - usetesting
    - wastedassign

  settings:
    errcheck:
      exclude-functions:
        # Progress and prompts: there is nowhere left to report a failure.
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
        # The client has gone.
        - (net/http.ResponseWriter).Write
    govet:
      enable-all: true
      disable: [fieldalignment, shadow]
    lll:
      line-length: 120
      tab-width: 2
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      # Revive's defaults, less "exported" (a comment must have something to
      # say) and "unused-parameter" (unparam knows which signatures are fixed).
      rules:
        - name: blank-imports
        - name: context-as-argument
          arguments: [{ allow-types-before: "*testing.T,*testing.B,testing.TB" }]
        - name: context-keys-type
        - name: dot-imports
        - name: error-naming
        - name: error-return
        - name: error-strings
        - name: errorf
        - name: increment-decrement
        - name: indent-error-flow
        - name: package-comments
        - name: range
        - name: receiver-naming
        - name: redefines-builtin-id
        - name: superfluous-else
        - name: time-naming
        - name: unexported-return
        - name: var-declaration
        - name: var-naming
          arguments: [[], [], [{ skip-package-name-checks: true }]]
    thelper:
      test: { name: false }
      benchmark: { name: false }
      tb: { name: false }

  exclusions:
    # Only files that say "Code generated ... DO NOT EDIT." gqlgen's
    # *.resolvers.go do not: their bodies are ours.
    generated: strict
    rules:
      # A file that was written to must still have its Close checked by hand.
      - linters: [errcheck]
        source: '^\s*defer .*\.Close\(\)$'
      # gqlgen names a resolver's parameters.
      - linters: [revive]
        path: '\.resolvers\.go$'
        text: 'var-naming: method parameter'
      # gqlgen writes each resolver's signature on one line.
      - linters: [lll]
        path: '\.resolvers\.go$'
        source: '^func \(r \*'
      # A scene is a subtest, not a helper.
      - linters: [thelper]
        source: '\.scene\('
      # httptest.NewRequest makes no network call.
      - linters: [noctx]
        text: httptest\.NewRequest

formatters:
  enable: [gofumpt, goimports, golines]
  settings:
    golines:
      max-len: 120
      tab-len: 2
      reformat-tags: false
    gofumpt:
      module-path: larder
    goimports:
      local-prefixes: [larder]
  exclusions:
    generated: strict
    # gqlgen lays these out itself, and the two would undo each other's work.
    paths: ['\.resolvers\.go$']

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
