import type { StoredEvent } from './port.ts';

/** Stands for a last event that was deleted. It fits no chain, so its stream never passes for a shorter one. */
export const missingEvent = (seq: number): StoredEvent => ({ seq, text: '' });
