export { type ArchiveReport, archive } from './archive/archive.ts';
export { ArchiveFolder } from './archive/folder.ts';
export { backup } from './backup.ts';
export { checkSnapshot } from './check-snapshot.ts';
export { move } from './move.ts';
export { rebuild } from './rebuild.ts';
export { type Recovered, recover } from './recover.ts';
export { restore } from './restore.ts';
