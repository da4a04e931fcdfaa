# Every night, records the checks that are due on your own runners, and deletes the run files that no longer count.
# It opens or updates one pull request, which changes only records. Started by hand on another branch, it commits there.
# Never add a pull_request trigger: it would let unreviewed code run on your runners.
#
# Merge that pull request even if a check failed, so that the default branch shows the failure. If the failed task is
# a merge task, your gate lets it through only with "allow-inherited: true".
#
# Save this as .github/workflows/record-on-runners.yml, and replace OWNER/stillgreen with the repository that holds
# this Action. docs/team-guide.md there says how to set up the App.
name: record
on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:
    inputs:
      skip:
        description: Tasks to leave out, as a JSON array
        default: "[]"
permissions:
  contents: read
concurrency: record-${{ github.ref }}
env:
  # Which runner takes which task: a label, or a list of labels. Any other task goes to "self-hosted".
  RUNNERS: |
    { "eval:gpu": ["self-hosted", "gpu"] }
jobs:
  plan:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    outputs:
      jobs: ${{ steps.choose.outputs.jobs }}
      tried: ${{ steps.choose.outputs.tried }}
    steps:
      - uses: actions/checkout@v7
      - id: verify
        uses: OWNER/stillgreen@v2
        with:
          fail-on: none
      - uses: actions/setup-node@v6
        with:
          node-version: 24
          package-manager-cache: false
      - run: npm install --global --allow-git=root github:OWNER/stillgreen#v2
      - run: stillgreen checkpoint --expiring --dry-run --json > "$RUNNER_TEMP/expiring.json"
      - id: choose
        name: Choose the tasks and their runners
        shell: node {0}
        env:
          RUNNABLE: ${{ steps.verify.outputs.runnable }}
          SKIP: ${{ inputs.skip || '[]' }}
        run: |
          const { RUNNABLE, SKIP, RUNNERS, RUNNER_TEMP, GITHUB_OUTPUT } = process.env;
          const [runnable, skip, runners] = [RUNNABLE, SKIP, RUNNERS].map((text) => JSON.parse(text));
          const { wouldRun, leftOut, skipped: current } = require(`${RUNNER_TEMP}/expiring.json`);
          // This machine has no signing key, but the task's own runner does.
          const signed = leftOut.filter(({ why }) => /^it cannot run here: (?!it is interactive)/.test(why));
          const expiring = [...wouldRun, ...signed.map(({ task }) => task)].filter((task) => current.includes(task));
          const tasks = [...runnable, ...expiring].filter((task) => !skip.includes(task));
          const jobs = tasks.map((task) => ({ task, runner: Object.hasOwn(runners, task) ? runners[task] : 'self-hosted' }));
          const outputs = `jobs=${JSON.stringify(jobs)}\ntried=${JSON.stringify([...skip, ...tasks])}\n`;
          require('node:fs').appendFileSync(GITHUB_OUTPUT, outputs);

  record:
    needs: plan
    # An empty matrix is an error, so the job is skipped instead.
    if: needs.plan.outputs.jobs != '[]'
    strategy:
      fail-fast: false
      matrix:
        include: ${{ fromJSON(needs.plan.outputs.jobs) }}
    runs-on: ${{ matrix.runner }}
    # Keep this above the longest "timeout" in your plan. GitHub's default is 360.
    timeout-minutes: 720
    env:
      TASK: ${{ matrix.task }}
      # Artifact names cannot hold every character that an id can.
      SHARD: ${{ strategy.job-index }}
      BASE: origin/${{ github.event.repository.default_branch || github.ref_name }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
          # A branch task's pass survives a rebase only if the run could find the merge base.
          fetch-depth: 0
      - uses: actions/setup-node@v6
        with:
          node-version: 24
          package-manager-cache: false
      - run: npm install --global --allow-git=root github:OWNER/stillgreen#v2
      # Install what your checks need here.
      # A named task fails the job if it cannot run here. --force renews one that is current but about to expire.
      - run: stillgreen checkpoint --force --base "$BASE" -- "$TASK"
      # A failure is a result too: it must replace the older pass.
      - name: Copy the records, with their logs and images
        if: always()
        run: |
          if [ -f .stillgreen/state.json ] || [ -d .stillgreen/runs ]; then
            mkdir -p "$RUNNER_TEMP/shards"
            cp -R .stillgreen "$RUNNER_TEMP/shards/$SHARD"
            rm -rf "$RUNNER_TEMP/shards/$SHARD/out"
          fi
      - if: always()
        uses: actions/upload-artifact@v7
        with:
          name: shard-${{ strategy.job-index }}
          path: ${{ runner.temp }}/shards

  gather:
    needs: [plan, record]
    # There may be files to tidy when nothing is due, or when there are so many that the plan job failed.
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      actions: write
    env:
      BRANCH: ${{ (github.event_name == 'schedule' || github.ref_name == github.event.repository.default_branch) && 'stillgreen-records' || github.ref_name }}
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
      - if: needs.record.result != 'skipped'
        uses: actions/download-artifact@v8
        with:
          pattern: shard-*
          merge-multiple: true
          path: ${{ runner.temp }}/shards
      - uses: actions/setup-node@v6
        with:
          node-version: 24
          package-manager-cache: false
      - run: npm install --global --allow-git=root github:OWNER/stillgreen#v2
      - name: Take in the new records
        run: |
          shopt -s nullglob
          set -- "$RUNNER_TEMP"/shards/*
          if [ $# -gt 0 ]; then stillgreen resolve --from "$@"; fi
      - if: env.BRANCH == 'stillgreen-records'
        run: stillgreen tidy
      - id: push
        name: Commit and push the records
        run: |
          git config user.name 'github-actions[bot]'
          git config user.email '41898282+github-actions[bot]@users.noreply.github.com'
          git add .stillgreen
          if git diff --cached --quiet; then exit; fi
          git commit --message 'Record checks'
          if [ "$BRANCH" = "$GITHUB_REF_NAME" ]; then
            git push
          else
            git push --force origin "HEAD:refs/heads/$BRANCH"
          fi
          echo 'pushed=true' >> "$GITHUB_OUTPUT"
      - name: Open a pull request, unless one is open
        if: steps.push.outputs.pushed && env.BRANCH != github.ref_name
        env:
          GH_TOKEN: ${{ steps.app.outputs.token }}
        run: |
          open=$(gh pr list --head "$BRANCH" --json isCrossRepository --jq 'map(select(.isCrossRepository | not)) | length')
          if [ "$open" = 0 ]; then
            gh pr create --head "$BRANCH" --base "$GITHUB_REF_NAME" --title 'Record checks' \
              --body 'The nightly run recorded the checks that were due, and deleted the records that no longer count.'
          fi
      # No task is tried twice, so the rounds end when nothing new is ready.
      - name: Start another round, for the tasks that waited for these
        if: steps.push.outputs.pushed && needs.record.result != 'skipped'
        env:
          GH_TOKEN: ${{ github.token }}
          TRIED: ${{ needs.plan.outputs.tried }}
        run: gh workflow run record-on-runners.yml --ref "$BRANCH" --raw-field "skip=$TRIED"
