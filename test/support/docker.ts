import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

const SOCKETS = ['/var/run/docker.sock', join(homedir(), '.docker/run/docker.sock')];

let answer: boolean | undefined;

/** Whether Testcontainers has an engine to use. The client is asked only where there is a sign of one. */
export function dockerRuns() {
  answer ??=
    (Boolean(process.env.DOCKER_HOST) || SOCKETS.some((socket) => existsSync(socket))) &&
    spawnSync('docker', ['info'], { stdio: 'ignore', timeout: 20_000 }).status === 0;
  return answer;
}
