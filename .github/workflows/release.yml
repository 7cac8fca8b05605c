name: Release

on:
  push:
    tags: ["v*"]
  # A run that is started by hand builds and tests everything, and publishes nothing.
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  checks:
    uses: ./.github/workflows/checks.yml

  build:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: rustup default 1.95
      - run: python scripts/release.py check-tag "$GITHUB_REF_NAME"
        if: github.event_name == 'push'
      - run: pip install --requirement .ci/release-requirements.txt
      - run: python scripts/release.py archive
      - run: python scripts/release.py wheel
      - run: pytest tests/release
      - uses: actions/upload-artifact@v7
        with:
          name: dist-${{ matrix.runner }}
          path: dist/

  web-page:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 20
      - run: rustup default 1.95
      - run: npm --prefix web run build
      - uses: actions/upload-artifact@v7
        with:
          name: dist-web-page
          path: web/dist/nqueens.html
      - run: cp web/dist/nqueens.html web/dist/index.html
      - uses: actions/upload-pages-artifact@v4
        with:
          path: web/dist/

  publish-files:
    if: github.event_name == 'push'
    needs: [checks, build, web-page]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: dist-*
          merge-multiple: true
          path: dist/
      - run: gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --notes "See the [changelog]($CHANGELOG)."
        env:
          CHANGELOG: ${{ github.server_url }}/${{ github.repository }}/blob/${{ github.ref_name }}/CHANGELOG.md
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}

  publish-web-page:
    needs: publish-files
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/deploy-pages@v5
        id: deploy
