import { isAbsolute, relative, resolve } from 'node:path';
import { getInput } from '@actions/core';
import * as z from 'zod/mini';
import { DEFAULT_GATE, type Gate, parseFailOn } from '../core/gate/findings.js';
import { fail, type Problem, problemsOf } from '../core/text/errors.js';
import { quoted } from '../core/text/format.js';
import { withSlashes } from '../core/text/paths.js';

export interface Inputs {
  /** Relative to the workspace, in one spelling; empty for the workspace itself. */
  directory: string;
  gate: Gate;
  comment: 'always' | 'on-findings' | 'never';
  reviewComments: boolean;
  statusContext: string;
  token: string;
  /** As typed. Empty unless a `workflow_run` job comments on a pull request from a fork. */
  pullRequest: string;
  /** Inputs that are wrong. Each has a harmless value above, so that the error can still be published. */
  problems: Problem[];
}

export function readInputs(workspace: string): Inputs {
  const problems: Problem[] = [];
  const read = <T>(name: string, parse: (text: string) => T, ifWrong: T): T => {
    try {
      return parse(getInput(name));
    } catch (error) {
      problems.push(...problemsOf(error));
      return ifWrong;
    }
  };
  /** The first value is the default, and the last stands in for a wrong one. */
  const choice = <const T extends readonly [string, ...string[]]>(name: string, values: T): T[number] => {
    const parse = (text: string) =>
      z.enum(values).safeParse(text.toLowerCase() || values[0]).data ??
      fail('USAGE', `The input "${name}" is ${quoted(text)}. Set it to one of: ${values.join(', ')}.`);
    return read<T[number]>(name, parse, values.at(-1) as T[number]);
  };
  return {
    directory: read('directory', (text) => withinWorkspace(workspace, text), getInput('directory')),
    gate: {
      failOn: read('fail-on', parseFailOn, DEFAULT_GATE.failOn),
      allowInherited: choice('allow-inherited', ['false', 'true']) === 'true',
      release: choice('release', ['false', 'true']) === 'true',
    },
    comment: choice('comment', ['always', 'on-findings', 'never']),
    reviewComments: choice('review-comments', ['true', 'false']) === 'true',
    statusContext: getInput('status-context'),
    token: getInput('github-token'),
    pullRequest: getInput('pull-request'),
    problems,
  };
}

function withinWorkspace(workspace: string, directory: string): string {
  const path = withSlashes(relative(workspace, resolve(workspace, withSlashes(directory))));
  if (!/^\.\.(?:\/|$)/.test(path) && !isAbsolute(path)) return path;
  return fail(
    'USAGE',
    `The input "directory" leads to ${quoted(directory)}, outside the workspace. Name a directory of the checkout.`,
  );
}
