name: Stillgreen
description: Fails a pull request when a recorded check no longer matches the files it verified. Never runs a check.
branding:
  icon: check-circle
  color: green
inputs:
  directory:
    description: The project, which holds `.stillgreen/tasks.json` or `tasks.json`. Each directory has its own comments.
    default: .
  fail-on:
    description: The findings that fail the step, any of `stale`, `lapsed`, `waived`, `unverified`, `weakened`, `uncovered`, `handoff` and `instructions`. `lapsed` also fails whatever would switch the gate off, such as a weakening that nobody accepted. `none` only annotates. Errors always fail.
    default: stale, lapsed
  allow-inherited:
    description: With `true`, a task that was already stale, lapsed or failed at the base does not fail.
    default: "false"
  release:
    description: With `true`, judges for a release. Branch and release tasks then fail like any other, nothing is inherited, and every task must have passed.
    default: "false"
  comment:
    description: When to post the report on the pull request, `always`, `on-findings` or `never`. With `on-findings` an earlier comment is still brought up to date.
    default: always
  review-comments:
    description: With `true`, each changed file that made evidence stale gets a review comment, ten at most.
    default: "true"
  status-context:
    description: If set, a commit status of this name is also posted on the head commit.
    default: ""
  pull-request:
    description: Only on `workflow_run`, the number of a pull request from a fork to comment on. Such a run is no gate, and posts no status.
    default: ""
  github-token:
    description: The token for comments and for reading the base. If empty, no API call is made.
    default: ${{ github.token }}
outputs:
  verdict:
    description: "`pass`, `fail` or `error`. With `pull-request`, it is not set if the head has moved on."
  ready:
    description: The tasks that are not current, though all their dependencies are, as a JSON array.
  skipped:
    description: The current tasks, as a JSON array.
  stale:
    description: The tasks that are marked verified but are not current, as a JSON array.
  runnable:
    description: The ready tasks that `checkpoint --all` would run, except interactive ones, as a JSON array for a matrix.
  report-path:
    description: The path of the JSON report, outside the workspace.
runs:
  using: node24
  main: dist/action/index.js
