import { PullRequest } from './pull-request.js';

export const UPSTREAM = { id: 1, full_name: 'example/project', default_branch: 'main', owner: { login: 'example' } };
export const FORK = { id: 2, full_name: 'stranger/project', owner: { login: 'stranger' } };

/** A pull request from a fork, on which the Action can also be run from `workflow_run`. */
export class ForkPullRequest extends PullRequest {
  /** Null once the fork has been deleted. */
  headRepository = FORK;

  misbehave = ({ operation }, perform) =>
    operation === 'pulls/get' ? { body: { ...perform().body, ...this.details } } : undefined;

  static open(origin, change) {
    return new ForkPullRequest(PullRequest.open(origin, change).origin);
  }

  get details() {
    const [base, head] = ['main', 'pr'].map((name) => this.origin.git(['rev-parse', name]));
    return {
      number: 1,
      head: { sha: head, ref: 'pr', repo: this.headRepository },
      base: { sha: base, ref: 'main', repo: UPSTREAM },
    };
  }

  payloadFor(event) {
    const payload = super.payloadFor(event);
    const { details } = this;
    if (event !== 'workflow_run') return { ...payload, repository: UPSTREAM, pull_request: details };
    const run = { event: 'pull_request', conclusion: 'failure', head_sha: details.head.sha, head_branch: 'pr' };
    return {
      action: 'completed',
      repository: UPSTREAM,
      workflow_run: { ...run, head_repository: FORK, pull_requests: [] },
    };
  }

  /** Runs the Action as examples/comment-on-forks.yml does. */
  comment(inputs, { env, ...options } = {}) {
    const settings = { event: 'workflow_run', depth: 2, env: { GITHUB_SHA: this.details.base.sha, ...env } };
    return this.run({ 'pull-request': '1', ...inputs }, { ...settings, ...options });
  }
}
