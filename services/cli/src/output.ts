/** What a terminal would act on or hide: controls, direction marks, and characters without width. Slow to build, so built on use. */
const unseen = (): RegExp => /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/gu;

const escaped = (char: string): string =>
  char
    .split('')
    .map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
    .join('');

/** One line of text that stays text. */
export const visible = (text: string): string => text.replace(unseen(), escaped);

const visibleLines = (text: string): string => text.split('\n').map(visible).join('\n');

export function table(header: string[], rows: (string | number | undefined)[][]): string[] {
  const cells = [header, ...rows].map((row) => row.map((cell) => visible(String(cell ?? '-'))));
  const widths = header.map((_, column) => cells.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0));
  return cells.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join('  ')
      .trimEnd(),
  );
}

/** Everything that a command prints goes through here, so that nothing an agent wrote can drive the terminal. */
export class Output {
  readonly json: boolean;

  constructor(json = false) {
    this.json = json;
  }

  /** A result: one line of JSON, or lines for a person. A line break inside a line is shown, not obeyed. */
  result(value: unknown, lines: string | string[]): void {
    const shown = this.json ? [JSON.stringify(value)] : [lines].flat();
    process.stdout.write(shown.map((line) => `${visible(line)}\n`).join(''));
  }

  /** Lines for a person alone. */
  say(...lines: string[]): void {
    if (!this.json) this.result(undefined, lines);
  }

  /** Resolves when more may be written, so that a long list does not pile up in memory. */
  async drained(): Promise<void> {
    if (process.stdout.writableNeedDrain) await new Promise((resolve) => process.stdout.once('drain', resolve));
  }

  note(text: string): void {
    process.stderr.write(`${visibleLines(text)}\n`);
  }
}
