import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

export const CHROMIUM =
  process.env.PERMIT_TEST_CHROMIUM ||
  NAMES.flatMap((name) => (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name))).find(
    existsSync,
  );

export const NO_CHROMIUM = 'Chromium was not found. Put it on PATH, or set PERMIT_TEST_CHROMIUM.';

/** The flags keep the browser from reaching for the network by itself. */
export async function launch() {
  if (!CHROMIUM) throw new Error(NO_CHROMIUM);
  const { chromium } = await import('playwright-core');
  const off = ['gpu', 'quic', 'background-networking', 'component-update', 'sync'].map((name) => `--disable-${name}`);
  return chromium.launch({ executablePath: CHROMIUM, args: [...off, '--no-first-run'] });
}
