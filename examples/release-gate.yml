# The usual gate, which also demands the release tasks on a release pull request, and again before publishing.
# Use it instead of the workflow that "stillgreen init" writes, or the two would edit the same comment.
#
# Replace OWNER/stillgreen with the repository that holds this Action, and "release/" and "v*" with your own names.
name: stillgreen
on:
  pull_request:
    types: [opened, synchronize, reopened, edited]
  merge_group:
  push:
    tags: ["v*"]
permissions:
  contents: read
  pull-requests: write
jobs:
  stillgreen:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 2
      - uses: OWNER/stillgreen@v2
        with:
          # A merge group does not say which branch it came from, so the tag is checked too.
          release: ${{ startsWith(github.head_ref, 'release/') || github.ref_type == 'tag' }}

  publish:
    needs: stillgreen
    if: github.ref_type == 'tag'
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v7
      - name: Replace this step with the ones that publish your release
        run: echo "Publishing $GITHUB_REF_NAME"
