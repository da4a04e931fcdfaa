import * as z from 'zod/mini';
import { isObject } from '../json/document.js';
import type { Fields } from '../json/fields.js';

const count = z.int().check(z.gte(0));
const testCountsSchema = z.object({ passed: count, failed: count, skipped: count });

export type TestCounts = z.output<typeof testCountsSchema>;

/** What a run measured. */
export const figuresShape = {
  tests: testCountsSchema,
  metrics: z
    .custom<Record<string, number>>((map) => isObject(map) && Object.values(map).every(Number.isFinite))
    .check(z.meta({ type: 'object', additionalProperties: { type: 'number' } })),
};

export type Figures = Fields<typeof figuresShape>;
