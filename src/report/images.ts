import type { Report } from '../core/gate/judge.js';
import type { TaskStatus } from '../core/gate/task-status.js';
import { latestRun } from '../core/state/choose-record.js';
import type { Evidence } from '../core/state/evidence.js';
import { hasFailed, imagesOf } from '../core/state/record.js';
import { recordsOf } from '../core/state/state.js';
import { truncate } from '../core/text/format.js';
import { recordedInChange } from './evidence.js';

const MAX_SHOWN = 12;
/** No run records a longer one, but a state may have been edited. */
const MAX_NAME_LENGTH = 200;

interface ShownImage {
  name: string;
  /** Relative to the project, as is `before`. */
  path: string;
  hash: string;
  /** The base's image of the same name, if it is another one. */
  before: string | undefined;
  isUnchanged: boolean;
}

export interface RunImages {
  status: TaskStatus;
  evidence: Evidence;
  shown: ShownImage[];
  total: number;
}

/** The images of the runs that a change brings, with failed runs first. The runs take turns at the `limit` places. */
export function imagesInChange(report: Report, limit = MAX_SHOWN): RunImages[] {
  const { base } = report.facts;
  if (base.kind !== 'compared') return [];
  const runs = recordedInChange(report)
    .sort((a, b) => Number(hasFailed(b.record)) - Number(hasFailed(a.record)))
    .map((run) => ({ ...run, images: imagesOf(run.record).slice(0, MAX_SHOWN) }))
    .filter(({ images }) => images.length > 0);
  const turns = runs.flatMap(({ images }) => images.map((image, turn) => ({ image, turn })));
  turns.sort((a, b) => a.turn - b.turn);
  const chosen = new Set(turns.slice(0, Math.min(limit, MAX_SHOWN)).map(({ image }) => image));
  return runs.map(({ status, evidence, record, images }) => {
    const atBase = imagesOf(latestRun(recordsOf(base.state, status.task.id)));
    const shown = images
      .filter((image) => chosen.has(image))
      .map((image) => {
        const namesakes = atBase.filter(({ name }) => name === image.name).map(({ path }) => path);
        const isUnchanged = namesakes.includes(image.path);
        return {
          ...image,
          name: truncate(image.name, MAX_NAME_LENGTH),
          before: isUnchanged ? undefined : namesakes[0],
          isUnchanged,
        };
      });
    return { status, evidence, shown, total: imagesOf(record).length };
  });
}
