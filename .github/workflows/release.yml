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
    env:
      TAG: ${{ github.event.release.tag_name }}
    steps:
      # The workflow's own token cannot move a tag across a change to a workflow file.
      - id: app
        uses: actions/create-github-app-token@v3
        with:
          client-id: ${{ vars.RELEASE_APP_CLIENT_ID }}
          private-key: ${{ secrets.RELEASE_APP_KEY }}
          permission-contents: write
          permission-workflows: write
      - uses: actions/checkout@v7
        with:
          token: ${{ steps.app.outputs.token }}
      - uses: ./
        with:
          release: true
      - name: Check that the tag is the version of the bundle
        run: test "$TAG" = "v$(node dist/cli/index.js --version)"
      - name: Take the release's notes from CHANGELOG.md
        shell: node {0}
        run: |
          const { readFileSync, writeFileSync } = require('node:fs');
          const heading = `## [${process.env.TAG.slice(1)}]`;
          const changelog = readFileSync('CHANGELOG.md', 'utf8');
          // The addresses of links are at the end of the file, and any section may use them.
          const address = /^\[[^\]\n]+\]: .+$/gm;
          const section = changelog.split(/^(?=## \[)/m).find((text) => text.startsWith(heading));
          const notes = section?.replace(/.*/, '').replace(address, '').trim();
          if (!notes) {
            console.log(`::error file=CHANGELOG.md::CHANGELOG.md has no notes under "${heading} - DATE". Add them, and release that commit.`);
            process.exit(1);
          }
          writeFileSync(`${process.env.RUNNER_TEMP}/notes.md`, [notes, '', ...(changelog.match(address) ?? [])].join('\n'));
      - name: Publish the notes
        env:
          GH_TOKEN: ${{ steps.app.outputs.token }}
        run: gh release edit "$TAG" --notes-file "$RUNNER_TEMP/notes.md"
      - name: Move the major tag, unless it is on a later version
        shell: bash
        run: |
          if [[ ! $TAG =~ ^v[0-9]+\.[0-9]+\.[0-9]+$ ]]; then
            echo "$TAG is not of the form vX.Y.Z, so no tag is moved."
            exit
          fi
          major=refs/tags/${TAG%%.*}
          old=$(git ls-remote --refs origin "$major" | cut -f 1)
          if [ -n "$old" ]; then
            git fetch --depth=1 origin "$major"
            current=v$(git show FETCH_HEAD:package.json | node -p 'JSON.parse(fs.readFileSync(0)).version')
            if ! printf '%s\n' "$current" "$TAG" | sort --version-sort --check=quiet; then
              echo "${TAG%%.*} stays on $current, which is later than $TAG."
              exit
            fi
          fi
          # The lease fails the push if another release has moved the tag meanwhile.
          git push --force-with-lease="$major:$old" origin "HEAD:$major"
