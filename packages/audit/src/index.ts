export * from './canonical.ts';
export * from './chain.ts';
export * from './checkpoint.ts';
export * from './export.ts';
export * from './lines.ts';
export * from './state-lines.ts';
export * from './verify.ts';
