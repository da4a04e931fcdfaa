# Comments on pull requests from forks. It reads the fork's files and runs none of them.
# After the checkout, add only Stillgreen steps: this job can write to pull requests.
# Never use "uses: ./" or a self-hosted runner here. Leave "lfs" and "submodules" off: the fork would choose the addresses.
#
# Save this beside your gate on the default branch, and replace OWNER/stillgreen with the repository that holds this Action.
name: stillgreen comment
on:
  workflow_run:
    # The `name` of each workflow that is the gate. With a wrong name, this one never starts.
    workflows: [stillgreen]
    types: [completed]
permissions: {}
jobs:
  comment:
    if: >-
      github.event.workflow_run.event == 'pull_request' &&
      github.event.workflow_run.head_repository.id != github.event.repository.id &&
      contains(fromJSON('["success", "failure"]'), github.event.workflow_run.conclusion)
    runs-on: ubuntu-latest
    timeout-minutes: 10
    concurrency: stillgreen-comment-${{ github.event.workflow_run.head_repository.id }}-${{ github.event.workflow_run.head_branch }}
    permissions:
      contents: read
      pull-requests: write
    steps:
      - id: pull
        name: Find the pull request
        shell: bash
        env:
          GH_TOKEN: ${{ github.token }}
          HEAD: ${{ github.event.workflow_run.head_repository.owner.login }}:${{ github.event.workflow_run.head_branch }}
          FORK: ${{ github.event.workflow_run.head_repository.id }}
          COMMIT: ${{ github.event.workflow_run.head_sha }}
        run: |
          gh api --method GET "repos/$GITHUB_REPOSITORY/pulls" --raw-field state=open --raw-field "head=$HEAD" |
            jq -r 'map(select(.head.sha == env.COMMIT and (.head.repo.id | tostring) == env.FORK))
              | select(length == 1) | "number=\(.[0].number)"' >> "$GITHUB_OUTPUT"
      - if: steps.pull.outputs.number
        uses: actions/checkout@v7
        with:
          ref: refs/pull/${{ steps.pull.outputs.number }}/merge
          fetch-depth: 2
          persist-credentials: false
          # Without this, the checkout refuses a fork's files. They are only read as data.
          allow-unsafe-pr-checkout: true
      - if: steps.pull.outputs.number
        uses: OWNER/stillgreen@v2
        # The other workflow is the gate. Give this step the same inputs, so that both agree. It posts no status.
        continue-on-error: true
        with:
          pull-request: ${{ steps.pull.outputs.number }}
