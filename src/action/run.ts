import { messageOf, problemsOf } from '../core/problems.js';
import { Connection } from '../github/connection.js';
import { readEvent, type WorkflowEvent } from '../github/event.js';
import { cliFor } from '../report/commands.js';
import { markdownReport, SUMMARY_LIMIT } from '../report/markdown.js';
import type { MarkdownContext } from '../report/markdown-sections.js';
import { readInputs } from './inputs.js';
import { publish } from './publish.js';
import { log, logOutcome, saveReport, setOutputs, warn, writeSummary } from './step-results.js';
import { readSurroundings } from './surroundings.js';
import { verify } from './verify.js';

/** Gives the step's exit code. */
export async function run(env: NodeJS.ProcessEnv): Promise<number> {
  try {
    return await verifyAndTell(env);
  } catch (error) {
    logOutcome({ verdict: 'error', problems: problemsOf(error) }, '', cliFor(''));
    return 1;
  }
}

async function verifyAndTell(env: NodeJS.ProcessEnv): Promise<number> {
  const { workspace, temporary, repository, repositoryUrl, runUrl, graphqlUrl, install } = readSurroundings(env);
  const inputs = readInputs(workspace);
  let event: WorkflowEvent = { kind: 'other', head: undefined };
  try {
    event = readEvent(env);
  } catch (error) {
    inputs.problems.push(...problemsOf(error));
  }
  const github =
    inputs.token === '' ? undefined : new Connection({ token: inputs.token, repository, graphqlUrl }, event);
  const { outcome, prefix, checkedOut } = await verify(workspace, inputs, event, github);

  // Links go to the commit that was verified: a log that came from the base may not be in the head.
  const linked = checkedOut?.commit ?? event.head;
  const isElsewhere = event.kind === 'pull-request' && checkedOut?.commit !== event.head && !checkedOut?.mergedInto;
  const context: MarkdownContext = {
    directory: prefix,
    cli: cliFor(prefix),
    commit: event.head,
    otherCheckout: isElsewhere ? checkedOut?.commit : undefined,
    install,
    blobUrl: repositoryUrl && linked && `${repositoryUrl}/blob/${linked}/`,
  };
  setOutputs(outcome);
  logOutcome(outcome, prefix, context.cli);
  const troubles: string[] = [];
  if (context.otherCheckout) {
    troubles.push(
      "The checkout is neither the pull request's head nor its merge, so the verdict is about other files.",
    );
  }
  try {
    saveReport(outcome, temporary);
    await writeSummary(markdownReport(outcome, context, SUMMARY_LIMIT));
  } catch (error) {
    troubles.push(`Could not save the report or the job summary: ${messageOf(error)}.`);
  }
  if (github) await publish(github, { outcome, inputs, context, runUrl });
  else if (event.kind === 'pull-request') log('No github-token was given, so nothing is posted.');

  const warning = [...troubles, github?.warning()].filter(Boolean).join(' ');
  if (warning !== '') warn(warning);
  return outcome.verdict === 'pass' ? 0 : 1;
}
