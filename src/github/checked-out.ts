import { fail } from '../core/text/errors.js';
import { parentsOf } from '../workspace/git/objects.js';
import { headCommit } from '../workspace/git/refs.js';
import type { Location } from '../workspace/project.js';
import type { WorkflowEvent } from './event.js';

/** The commit in the workspace. */
export interface CheckedOut {
  commit: string | undefined;
  /** Its first parent, if it is the pull request's test merge. */
  mergedInto: string | undefined;
  /** It is known to be neither the event's commit nor a merge of it. */
  isElsewhere: boolean;
}

export async function identifyCheckout({ repository }: Location, event: WorkflowEvent): Promise<CheckedOut> {
  const commit = await headCommit(repository);
  if (commit === undefined || event.head === undefined || commit === event.head)
    return { commit, mergedInto: undefined, isElsewhere: false };
  // The event's own `base.sha` can lag behind the commit that GitHub really merged into.
  const [first, second] = event.kind === 'pull-request' ? await parentsOf(repository, commit) : [];
  return second === event.head
    ? { commit, mergedInto: first, isElsewhere: false }
    : { commit, mergedInto: undefined, isElsewhere: true };
}

/** A closed pull request has no test merge, and on other events a workflow may verify what it likes. */
export function failOnWrongCheckout({ commit, isElsewhere }: CheckedOut, event: WorkflowEvent): void {
  const wrong = 'so the wrong files would be verified.';
  if (event.kind === 'pull-request' && event.trigger !== 'pull_request' && (isElsewhere || commit === undefined)) {
    const advice =
      event.trigger === 'workflow_run'
        ? "Check it out as Stillgreen's examples/comment-on-forks.yml does."
        : 'Use the pull_request event.';
    fail(
      'CHECKOUT',
      `On ${event.trigger} the checkout is not the pull request's head or its merge, ${wrong} ${advice}`,
    );
  }
  if (!isElsewhere || event.kind === 'other' || (event.kind === 'pull-request' && !event.isOpen)) return;
  const wanted = event.kind === 'merge-group' ? "the merge group's head" : "the pull request's head or its merge";
  fail(
    'CHECKOUT',
    `The checked-out commit is not ${wanted}, ${wrong} Remove "ref" from the checkout step, and make no commit before this step.`,
  );
}
