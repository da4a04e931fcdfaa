name: stillgreen
on:
  pull_request:
  merge_group:
permissions:
  contents: read
  pull-requests: write
jobs:
  stillgreen:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 2
      - uses: ./
