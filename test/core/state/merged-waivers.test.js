import { expect, test } from 'vitest';
import { waiversFromCopies, waiversInMerge } from '../../../src/core/state/contenders.js';
import { NEVER_RUN, toRecord } from '../../../src/core/state/record.js';

const day = (number) => `2026-05-0${number}T00:00:00Z`;
const waived = (reason, at, until, inputs = 'today') =>
  toRecord({ waiver: { reason, at: day(at), until: day(until), inputs } });
const RECORDS = {
  none: NEVER_RUN,
  given: waived('given', 2, 6),
  short: waived('short', 3, 5),
  shorter: waived('shorter', 3, 4),
  longer: waived('longer', 3, 8),
  reworded: waived('reworded', 2, 6),
  elsewhere: waived('elsewhere', 1, 4, 'other files'),
};
const reasons = (records) => records.map(({ waiver }) => waiver.reason);

test.each([
  ['nobody gave one', 'none none none none', []],
  ['nobody changed it', 'given given given given', ['given']],
  ['one side gave one', 'none none given none', ['given']],
  ['each side gave one', 'none given longer given', ['given', 'longer']],
  ['we withdrew it', 'given none given none', []],
  ['they withdrew it', 'given given none given', []],
  ['one side shortened it and the other withdrew it', 'given short none short', []],
  ['one side shortened it and the other extended it', 'given longer short longer', ['short']],
  ['both shortened it', 'given short shorter short', ['shorter']],
  ['one side reworded it and the other extended it', 'given reworded longer given', ['reworded', 'longer']],
  ['one side gave a short one for other files', 'given elsewhere longer given', ['elsewhere', 'longer']],
  ['it was shortened since the merge began', 'given longer given short', ['short']],
])('the waivers that survive a merge where %s', (_, names, expected) => {
  const [base, ours, theirs, onDisk] = names.split(' ').map((name) => RECORDS[name]);
  expect(reasons(waiversInMerge({ base, ours, theirs, onDisk }))).toEqual(expected);
});

test.each([
  ['none', 'given', ['given']],
  ['given', 'none', ['given']],
  ['short', 'given', ['short']],
  ['given', 'longer', ['given', 'longer']],
  ['given', 'elsewhere', ['given', 'elsewhere']],
])('the waivers that are left when ours is "%s" and that of a copy is "%s"', (mine, copy, expected) => {
  expect(reasons(waiversFromCopies(RECORDS[mine], [RECORDS[copy]]))).toEqual(expected);
});
