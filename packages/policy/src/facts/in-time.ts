import { type Context, createContext, Script } from 'node:vm';
import { invalid } from '@permit/contracts';

let runner: { script: Script; context: Context } | undefined;

/** Runs our own code, and cuts it off after so long. Nothing else can interrupt a regular expression. */
export function inTime<T>(work: () => T, timeout: number): T {
  runner ??= { script: new Script('work()'), context: createContext() };
  runner.context.work = work;
  try {
    return runner.script.runInContext(runner.context, { timeout }) as T;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    throw invalid(`took over ${timeout} ms to check against the tool's schema`);
  } finally {
    runner.context.work = undefined;
  }
}
