import { type Glob, includingGlobs } from '../patterns/patterns.js';
import type { Task } from './plan.js';

/** Every place from which the task reads a JUnit report or a metric's file. */
export function reportGlobs(task: Task): Glob[] {
  return task.kind === 'manual' ? [] : includingGlobs([...task.junitPatterns, ...task.metricFiles.values()]);
}
