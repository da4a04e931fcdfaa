import { messageOf, problemsOf } from '../core/text/errors.js';
import { Connection } from '../github/connection.js';
import { readEvent, type WorkflowEvent } from '../github/event.js';
import { cliFor } from '../report/commands.js';
import type { MarkdownContext } from '../report/markdown/blocks.js';
import { markdownReport, SUMMARY_LIMIT } from '../report/markdown/markdown.js';
import { readInputs } from './inputs.js';
import { publish } from './publish.js';
import { readRunnerContext } from './runner-context.js';
import { log, logOutcome, saveReport, setOutputs, warn, writeSummary } from './step-results.js';
import { verify } from './verify.js';

/** Gives the step's exit code. */
export async function run(env: NodeJS.ProcessEnv): Promise<number> {
  try {
    return await verifyAndPublish(env);
  } catch (error) {
    logOutcome({ verdict: 'error', problems: problemsOf(error) }, '', cliFor(''));
    return 1;
  }
}

async function verifyAndPublish(env: NodeJS.ProcessEnv): Promise<number> {
  const { workspace, temporary, repository, repositoryUrl, runUrl, graphqlUrl, isGitea, install } =
    readRunnerContext(env);
  const inputs = readInputs(workspace);
  let event: WorkflowEvent = { kind: 'other', head: undefined };
  try {
    event = readEvent(env);
  } catch (error) {
    inputs.problems.push(...problemsOf(error));
  }
  const github =
    inputs.token === '' ? undefined : new Connection({ token: inputs.token, repository, graphqlUrl, isGitea }, event);
  const { outcome, prefix, checkedOut } = await verify(workspace, inputs, event, github);

  // Links go to the commit that was verified: a log that came from the base may not be in the head.
  const linked = checkedOut?.commit ?? event.head;

  const context: MarkdownContext = {
    directory: prefix,
    cli: cliFor(prefix),
    commit: event.head,
    otherCheckout: checkedOut?.isElsewhere ? checkedOut.commit : undefined,
    install,
    blobUrl: repositoryUrl && linked && `${repositoryUrl}/blob/${linked}/`,
  };
  setOutputs(outcome);
  logOutcome(outcome, prefix, context.cli);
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
  if (github) await publish(github, { outcome, inputs, context, runUrl, hasBase: event.kind !== 'other' });
  else if (event.kind === 'pull-request') log('No github-token was given, so nothing is posted.');

  const warning = [...failures, github?.warning()].filter(Boolean).join(' ');
  if (warning !== '') warn(warning);
  return outcome.verdict === 'pass' ? 0 : 1;
}
