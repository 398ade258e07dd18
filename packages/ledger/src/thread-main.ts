import { parentPort } from 'node:worker_threads';
import { logWriter, serveWrites, vaultWriter } from '@permit/store';
import { projectionWriter } from './projection/writer.ts';

const serve = serveWrites([logWriter, vaultWriter, projectionWriter]);
parentPort?.on('message', (request) => parentPort?.postMessage(serve(request)));
