# Builds the web page for the other workflows, as the artifact dist-web.
name: web

on:
  workflow_call:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
      - run: web/build
      - uses: actions/upload-artifact@v7
        with:
          name: dist-web
          path: dist/primepath.html
          if-no-files-found: error
