import type { Outcome } from '../core/gate/judge.js';
import { messageOf, problemsOf } from '../core/text/errors.js';
import { Client } from '../github/client.js';
import { Connection } from '../github/connection.js';
import { readEvent, type WorkflowEvent } from '../github/event.js';
import { pullRequestOfRun } from '../github/workflow-run.js';
import { cliFor } from '../report/commands.js';
import type { MarkdownContext } from '../report/markdown/blocks.js';
import { markdownReport, SUMMARY_LIMIT } from '../report/markdown/markdown.js';
import type { Inputs } from './inputs.js';
import { readInputs } from './inputs.js';
import { publish } from './publish.js';
import { readRunnerContext } from './runner-context.js';
import { annotateOutcome, log, logOutcome, saveReport, setOutputs, warn, writeSummary } from './step-results.js';
import { verify } from './verify.js';

/** Gives the step's exit code. */
export async function run(env: NodeJS.ProcessEnv): Promise<number> {
  try {
    return await verifyAndPublish(env);
  } catch (error) {
    const outcome: Outcome = { verdict: 'error', problems: problemsOf(error) };
    logOutcome(outcome, cliFor(''));
    annotateOutcome(outcome, '', cliFor(''));
    return 1;
  }
}

async function verifyAndPublish(env: NodeJS.ProcessEnv): Promise<number> {
  const { workspace, temporary, repository, repositoryUrl, runUrl, graphqlUrl, isGitea, install } =
    readRunnerContext(env);
  const inputs = readInputs(workspace);
  const client = inputs.token === '' ? undefined : new Client({ token: inputs.token, repository, graphqlUrl, isGitea });
  const found = await findEvent(env, inputs, client);
  if (found === 'moved-on') {
    log('The pull request has a newer head, so this run leaves the comment to the newer run.');
    return 0;
  }
  const event: WorkflowEvent = found ?? { kind: 'other', head: undefined };
  const github = client && found && new Connection(client, event);
  // A fork decides whether `workflow_run` comes again, so nothing that it posts may look like a gate.
  const isGate = inputs.pullRequest === '' || env.GITHUB_EVENT_NAME !== 'workflow_run';
  const { outcome, prefix, checkedOut, images } = await verify(workspace, inputs, event, github);

  const head = checkedOut?.mergedInto ? event.head : (checkedOut?.commit ?? event.head);

  const context: MarkdownContext = {
    directory: prefix,
    cli: cliFor(prefix),
    commit: event.head,
    otherCheckout: checkedOut?.isElsewhere ? checkedOut.commit : undefined,
    install,
    isFromFork: event.kind === 'pull-request' && event.isFromFork,
    site: repositoryUrl && head ? { repositoryUrl, isGitea, head } : undefined,
    intactImages: images,
  };
  setOutputs(outcome);
  logOutcome(outcome, context.cli);
  if (isGate) annotateOutcome(outcome, prefix, context.cli);
  const failures: string[] = [];
  if (context.otherCheckout && outcome.verdict !== 'error' && (event.kind !== 'other' || inputs.statusContext !== '')) {
    failures.push(
      "The checkout is not the event's commit or its merge, so the verdict is about other files and no status is posted.",
    );
  }
  try {
    saveReport(outcome, temporary, context.cli);
    await writeSummary(markdownReport(outcome, context, SUMMARY_LIMIT));
  } catch (error) {
    failures.push(`Could not save the report or the job summary: ${messageOf(error)}.`);
  }
  if (github) await publish(github, { outcome, inputs, context, runUrl, hasBase: event.kind !== 'other', isGate });
  else if (event.kind === 'pull-request') log('No github-token was given, so nothing is posted.');

  const warning = [...failures, github?.warning()].filter(Boolean).join(' ');
  if (warning !== '') (isGate ? warn : log)(warning);
  return outcome.verdict === 'pass' ? 0 : 1;
}

/** Undefined if the event is not known. The reason is then among the inputs' problems, and nothing may be posted. */
async function findEvent(
  env: NodeJS.ProcessEnv,
  inputs: Inputs,
  client: Client | undefined,
): Promise<WorkflowEvent | 'moved-on' | undefined> {
  try {
    if (inputs.pullRequest === '') return readEvent(env);
    return (await pullRequestOfRun(env, inputs.pullRequest, client)) ?? 'moved-on';
  } catch (error) {
    inputs.problems.push(...problemsOf(error));
    return undefined;
  }
}
