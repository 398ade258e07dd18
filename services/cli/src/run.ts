import { CommanderError } from 'commander';
import { EXIT } from './command.ts';
import { Output } from './output.ts';
import { buildProgram } from './program.ts';

function fail(error: unknown): void {
  if (!(error instanceof CommanderError))
    new Output().note(`permit: ${error instanceof Error ? error.message : error}`);
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? EXIT.ok : EXIT.error;
}

// Node's own status for a crash is 1, which here means "denied".
process.on('uncaughtException', (error: NodeJS.ErrnoException) => {
  fail(error.stack ?? error);
  process.exit();
});
// A reader such as `head` has seen enough. Whatever was being decided, nobody heard the answer.
process.stdout.on('error', () => process.exit(process.exitCode ?? EXIT.error));

await buildProgram().parseAsync().catch(fail);
