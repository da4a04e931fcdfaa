name: release
on:
  release:
    types: [released]
permissions:
  contents: read
jobs:
  dist:
    uses: ./.github/workflows/dist.yml

  major-tag:
    needs: dist
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      TAG: ${{ github.event.release.tag_name }}
    steps:
      - uses: actions/checkout@v7
      - uses: ./
      - name: Check that the tag is the version of the bundle
        run: test "$TAG" = "v$(node dist/cli/index.js --version)"
      - name: Move the major tag
        run: git push --force origin "HEAD:refs/tags/${TAG%%.*}"
