# "goreleaser release --snapshot --clean" builds everything into dist/.
# The version comes from the build info, which Go takes from the git tag.
version: 2
project_name: puzzlebatch

before:
  hooks:
    - sh .ci/manuals
    - sh .ci/licenses .manuals/THIRD_PARTY_LICENSES

builds:
  - id: batch
    binary: batch
    main: ./cmd/batch
    env: [CGO_ENABLED=0]
    flags: [-trimpath, -buildvcs=true]
    ldflags: [-s -w]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
  # POSIX has a batch too, so system packages install ours under the project's name.
  - id: puzzlebatch
    binary: puzzlebatch
    main: ./cmd/batch
    env: [CGO_ENABLED=0]
    flags: [-trimpath, -buildvcs=true]
    ldflags: [-s -w]
    goos: [linux]
    goarch: [amd64, arm64]

archives:
  - ids: [batch]
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - LICENSE
      - { src: .manuals/THIRD_PARTY_LICENSES, strip_parent: true }
      - README.md
      - CHANGELOG.md
      - docs
      - inputs/examples
      - { src: .manuals/batch/completions/*, dst: completions }
      - { src: .manuals/batch/man/*, dst: man }

nfpms:
  - ids: [puzzlebatch]
    formats: [deb]
    section: science
    license: MIT
    maintainer: The puzzlebatch authors <maintainers@puzzlebatch.invalid> # the project has no mailbox
    homepage: https://github.com/puzzlebatch/batch
    description: Solves directories of seating grids, aunt lists and cellular automata
    contents:
      - { src: .manuals/puzzlebatch/completions/puzzlebatch.bash, dst: /usr/share/bash-completion/completions/puzzlebatch }
      - { src: .manuals/puzzlebatch/completions/puzzlebatch.zsh, dst: /usr/share/zsh/vendor-completions/_puzzlebatch }
      - { src: .manuals/puzzlebatch/completions/puzzlebatch.fish, dst: /usr/share/fish/vendor_completions.d/puzzlebatch.fish }
      - { src: .manuals/puzzlebatch/man/*, dst: /usr/share/man/man1/ }
      - { src: LICENSE, dst: /usr/share/doc/puzzlebatch/copyright }
      - { src: .manuals/THIRD_PARTY_LICENSES, dst: /usr/share/doc/puzzlebatch/THIRD_PARTY_LICENSES }
      - { src: README.md, dst: /usr/share/doc/puzzlebatch/README.md }
      - { src: CHANGELOG.md, dst: /usr/share/doc/puzzlebatch/CHANGELOG.md }
      - { src: docs, dst: /usr/share/doc/puzzlebatch/docs, type: tree }
      - { src: inputs/examples, dst: /usr/share/puzzlebatch/examples, type: tree }

changelog:
  disable: true
