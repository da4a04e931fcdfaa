import { readdirSync } from 'node:fs';
import { photo } from '../test/rig/pictures.js';
import { Repo } from '../test/rig/repo.js';
import { recording } from './measure.js';

const GOAL_SECONDS = 5;

/** Soft shapes with a sensor's grain, which make a file of about the size that a phone saves. */
const scene = (x, y) =>
  110 + 80 * Math.sin(x / 90) * Math.cos(y / 70) + ((Math.imul(x * 7919 + y, x + y * 104_729) >>> 8) % 14);

/** A check that leaves a photo which was taken on its side. */
function photographing(width, height) {
  const check = ['cp', 'photo.jpg', '.stillgreen/out/'];
  return Repo.withPlan([{ id: 'camera', files: ['photo.jpg'], check, images: ['.stillgreen/out'] }], {
    'photo.jpg': photo(width, height, scene, { orientation: 6 }),
  });
}

/** `row` measures one line of the benchmark's table, and prints it. */
export function images(row) {
  const repo = photographing(4032, 3024);
  // The goal is a time, so the baseline is that time and not another command.
  row('a 12-megapixel photo', '`checkpoint`', recording(repo), () => ({ ms: GOAL_SECONDS * 1000 }), {
    goal: 1,
    goalMiB: 500,
    pairs: 3,
    against: `${GOAL_SECONDS} s`,
  });
  if (readdirSync(repo.path('.stillgreen/images')).length !== 1) throw new Error('The photo was not kept.');
}
