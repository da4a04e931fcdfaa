import { fail } from '../core/text/errors.js';
import { isBlankText } from '../core/text/format.js';
import { msg } from '../core/text/message.js';
import { describeHidden, maskForTyped } from './output/mask.js';
import type { Recorder } from './recorder.js';

/** The text of `--reason` as it will be committed. `question` continues "Say ". */
export async function reasonToStore({ store, reporter }: Recorder, typed: string, question: string): Promise<string> {
  if (isBlankText(typed)) fail('USAGE', `--reason is empty. Say ${question}. Reviewers will read it.`);
  const mask = await maskForTyped(store.project, store.plan);
  const reason = await mask.apply(typed.trim());
  const hidden = describeHidden(msg`the reason`, mask);
  if (hidden) reporter.warn(hidden);
  return reason;
}
