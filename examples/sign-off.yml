# A form in the Actions tab, with which a tester records a manual task without a clone.
# The result is committed to the branch that is chosen under "Use workflow from".
#
# Replace OWNER/stillgreen with the repository that holds this Action. docs/team-guide.md there says how to set up
# the App.
name: sign off
on:
  workflow_dispatch:
    inputs:
      task:
        description: The id of the manual task
        required: true
      note:
        description: What you did, and what you saw
        required: true
      build:
        description: The commit or tag of the build that you tested. It may be a pull request's test merge.
        required: true
      result:
        description: The result
        type: choice
        options: [passed, failed]
        required: true
permissions: {}
jobs:
  attest:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      # With the workflow's own token, the required checks would not run on the new commit by themselves.
      - id: app
        uses: actions/create-github-app-token@v3
        with:
          client-id: ${{ vars.STILLGREEN_APP_CLIENT_ID }}
          private-key: ${{ secrets.STILLGREEN_APP_KEY }}
      - uses: actions/checkout@v7
        with:
          token: ${{ steps.app.outputs.token }}
          # The tested build may be any earlier commit.
          fetch-depth: 0
          # A re-run then starts from the newest commit of the branch.
          ref: ${{ github.ref }}
      - uses: actions/setup-node@v6
        with:
          node-version: 24
          package-manager-cache: false
      - run: npm install --global --allow-git=root github:OWNER/stillgreen#v2
      # Inputs reach the shell only through the environment, so nothing in the form can become a command.
      - name: Fetch the build, if it is a test merge
        env:
          BUILD: ${{ inputs.build }}
        run: |
          if git rev-parse --quiet --verify --end-of-options "$BUILD^{commit}"; then exit; fi
          # Only its full id finds a test merge that GitHub has since replaced.
          if [[ $BUILD =~ ^[0-9a-f]{40,64}$ ]]; then wanted=$BUILD; else wanted='refs/pull/*/merge:refs/pull/*/merge'; fi
          # If there is no such build, the next step says so.
          git fetch --quiet origin "$wanted" || true
      - name: Record the result, and push it
        env:
          TASK: ${{ inputs.task }}
          NOTE: ${{ inputs.note }}
          BUILD: ${{ inputs.build }}
          RESULT: ${{ inputs.result }}
          TESTER: ${{ github.actor }}
          DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
        run: |
          # A branch task's record notes how the branch differs from this one, so that it survives a rebase.
          git remote set-head origin "$DEFAULT_BRANCH"
          git config user.name 'github-actions[bot]'
          git config user.email '41898282+github-actions[bot]@users.noreply.github.com'
          if [ "$RESULT" = passed ]; then outcome=--force; else outcome=--failed; fi
          stillgreen attest "$outcome" --note="$NOTE" --tester="$TESTER" --commit="$BUILD" -- "$TASK"
          git add .stillgreen
          git commit --message "Sign off $TASK: $RESULT"
          git push
