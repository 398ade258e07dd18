import { parentPort, workerData } from 'node:worker_threads';
import { logWriter, serveJobs, vaultWriter } from '@permit/store';

// The store's thread has no use for the core and its libraries.
const history = workerData === 'store' ? undefined : await import('@permit/history');
const serve = serveJobs(
  history ? [history.historyWriter, history.historyReader, history.historyExtractor] : [logWriter, vaultWriter],
);
parentPort?.on('message', (request) => parentPort?.postMessage(serve(request)));
