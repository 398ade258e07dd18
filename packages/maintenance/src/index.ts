export { backup } from './backup.ts';
export { move } from './move.ts';
export { rebuild } from './rebuild.ts';
export { type Recovered, recover } from './recover.ts';
export { restore } from './restore.ts';
