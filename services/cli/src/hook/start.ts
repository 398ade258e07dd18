// Built-in modules are fetched, not imported: an import would load every lazy part of them.
const fs = process.getBuiltinModule('node:fs');

const TAKES_VALUE = ['--data', '--store', '--url', '--tenant', '--subject', '--project'];

export function isHookCall(args: string[]): boolean {
  const [command] = args.filter((arg, at) => !arg.startsWith('-') && !TAKES_VALUE.includes(args[at - 1] ?? ''));
  return command === 'hook' && !args.includes('--help') && !args.includes('-h');
}

/** The compiled code lies beside its source, so whoever can change the one could already change the other. */
function saveCache(path: string, code: Buffer): void {
  const draft = `${path}.${process.pid}`;
  fs.writeFileSync(draft, code, { flush: true });
  fs.renameSync(draft, path);
}

function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    // The cache only saves time. An installation may well be read-only.
    return undefined;
  }
}

/** Runs the hook's bundle from V8's code cache. `load` finds the libraries that are not in it. */
export function startHook(dist: string, load: NodeJS.Require): void {
  // The host lets a call by on any status but 2, and Node's own for a crash is 1.
  process.on('uncaughtException', (error) => {
    attempt(() => fs.writeSync(2, `permit: the hook failed, so this is blocked: ${error.message}\n`));
    process.exit(2);
  });
  const { Script } = process.getBuiltinModule('node:vm');
  const bundle = `${dist}/hook.cjs`;
  const source = fs.readFileSync(bundle, 'latin1');
  // V8 checks only the length of the source, so the name has the hash that ends the bundle.
  const cache = `${bundle}.${source.slice(-17, -1)}-${process.version}-${process.arch}.cache`;
  const saved = attempt(() => fs.readFileSync(cache));
  const script = new Script(source, { filename: bundle, cachedData: saved?.subarray(0, -2) });
  // V8 compiles only the functions that run. So each kind of run adds its own once, and the last two bytes say which have.
  const kinds = saved && saved.length > 2 && !script.cachedDataRejected ? saved.readUInt16BE(saved.length - 2) : 0;
  const keepCode = (kind: number): void =>
    attempt(() => {
      if (kinds & (1 << kind)) return;
      fs.accessSync(bundle, fs.constants.W_OK);
      const more = kinds | (1 << kind);
      saveCache(cache, Buffer.concat([script.createCachedData(), Buffer.of(more >> 8, more & 0xff)]));
    });
  script.runInThisContext()(load, dist, keepCode);
}
