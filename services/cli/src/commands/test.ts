import { type Action, EXIT } from '../command.ts';
import { table } from '../output.ts';
import { Coverage } from '../scenarios/coverage.ts';
import { play } from '../scenarios/play.ts';
import { readScenarios } from '../scenarios/read.ts';

export const test: Action<{ strict?: boolean }> = async ({ args, options, out }) => {
  const scenarios = await readScenarios(args);
  const coverage = new Coverage();
  let failed = 0;
  for (const scenario of scenarios) {
    const { file, line, name } = scenario;
    const failure = await play(scenario, coverage, options);
    if (failure) failed++;
    out.result(
      { scenario: name, file, line, ok: !failure, failure },
      failure ? [`FAIL  ${name}`, `      ${file}:${failure.line}: ${failure.message}`] : `ok    ${name}`,
    );
  }

  const { gaps } = coverage;
  const rows = gaps.map(({ tool, lacks }) => [tool, lacks.join(', ').replaceAll('_', ' ')]);
  if (gaps.length > 0) out.say('', ...table(['TOOL', 'LACKS A CASE FOR'], rows));
  const passed = scenarios.length - failed;
  out.result({ passed, failed, gaps }, [
    '',
    `Passed: ${passed}. Failed: ${failed}. Tools that lack a case: ${gaps.length}.`,
  ]);
  return failed > 0 || (options.strict && gaps.length > 0) ? EXIT.denied : EXIT.ok;
};
