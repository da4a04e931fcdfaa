import { InvalidArgumentError, Option } from 'commander';
import { FINDING_KINDS, kindsThatNeedBase, parseFailOn } from '../../core/gate/findings.js';
import type { Outcome } from '../../core/gate/judge.js';
import { formatNumber } from '../../core/text/format.js';
import { msg, verbatim } from '../../core/text/message.js';
import { parseTime } from '../../core/text/time.js';
import { loadLocalStatus, localReport } from '../../store/local-status.js';
import type { ProjectStatus } from '../../verify/project-status.js';
import type { Checkout } from '../../workspace/checkout.js';
import { headCommit } from '../../workspace/git/refs.js';
import { examples, type Register, type Session } from '../session.js';

interface Options {
  format: 'terminal' | 'markdown' | 'json';
  failOn?: string;
  base?: string;
  allowInherited?: true;
  release?: true;
  asOf?: number;
}

export const register: Register = (program, session) => {
  program
    .command('status')
    .description('compare the records with the files; writes nothing and runs no check')
    .addOption(
      new Option('--format <format>', 'how to print the report')
        .choices(['terminal', 'markdown', 'json'])
        .default('terminal'),
    )
    .option(
      '--fail-on <kinds>',
      `what fails the gate: any of ${FINDING_KINDS.join(', ')}; or none (default: stale,lapsed)`,
    )
    .option(
      '--base <ref>',
      'compare with the merge base of this ref (a plan with a branch task is compared with the default branch unless this is given)',
    )
    .option('--allow-inherited', 'do not fail on what was already stale at the base')
    .option('--release', 'apply the release gate: every task must have passed on these files')
    .option('--as-of <time>', 'check maxAge and waivers as of this date or RFC 3339 time', dateOrTime)
    .addHelpText(
      'after',
      examples(
        'status',
        'status --base origin/main --fail-on stale,lapsed,weakened',
        'status --release --as-of 2027-01-31',
      ),
    )
    .action(async (options: Options) => {
      session.json ||= options.format === 'json';
      const { outcome, status } = await decide(session, options).catch(
        async (error): Promise<Decided> => ({ outcome: { verdict: 'error', problems: await session.explain(error) } }),
      );
      session.exitCode = ({ pass: 0, fail: 1, error: 2 } as const)[outcome.verdict];
      if (options.format === 'markdown' && !session.json) {
        const { markdownReport, SUMMARY_LIMIT } = await import('../../report/markdown/markdown.js');
        const context = {
          directory: session.directory,
          cli: session.cli,
          asOf: options.asOf,
          ...(status && (await judgedCommit(status.facts.tree))),
        };
        process.stdout.write(markdownReport(outcome, context, SUMMARY_LIMIT));
      } else if (outcome.verdict === 'error') session.fail(outcome.problems);
      else session.report(outcome, status && !session.json ? await tidyHint(session, status) : []);
    });
};

function dateOrTime(text: string): number {
  const time = parseTime(text.trim().replace(' ', 'T')) ?? parseTime(`${text.trim()}T00:00:00Z`);
  if (time !== undefined) return time;
  throw new InvalidArgumentError(
    'Give a date such as 2027-01-31, or a time with its zone such as 2027-01-31T09:30:00Z.',
  );
}

interface Decided {
  outcome: Outcome;
  status?: ProjectStatus;
}

async function decide(
  session: Session,
  { failOn = '', base, allowInherited, release, asOf }: Options,
): Promise<Decided> {
  const gate = { failOn: parseFailOn(failOn), allowInherited: allowInherited ?? false, release: release ?? false };
  const status = await loadLocalStatus(session.project());
  const report = await localReport(status, { gate, base, asOf });
  const unchecked = kindsThatNeedBase(gate);
  if (report.facts.base.kind === 'none' && unchecked.length > 0) {
    session.warn(
      msg`There is no base, so nothing was compared and no ${verbatim(unchecked.join(' or '))} finding can appear. Add --base REF.`,
    );
  }
  return { outcome: report, status };
}

/** A report that is filed away has to say what it was about. */
async function judgedCommit(checkout: Checkout): Promise<{ commit?: string; isModified?: boolean }> {
  const { changesSince } = await import('../../workspace/git/changes.js');
  const commit = await headCommit(checkout.project.repository);
  return { commit, isModified: commit !== undefined && (await changesSince(checkout, commit)).size > 0 };
}

const MAX_CLUTTER = 50;

async function tidyHint(session: Session, status: ProjectStatus): Promise<string[]> {
  if (status.facts.state.runFiles.length <= MAX_CLUTTER) return [];
  const { clutterOf } = await import('../../store/tidy.js');
  const { length } = (await clutterOf(status)).runFiles;
  return length > MAX_CLUTTER
    ? [`  ${formatNumber(length)} run files no longer count. ${session.suggest('To delete them', 'tidy')}`]
    : [];
}
