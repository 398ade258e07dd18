/**
 * Where a spreadsheet would start a formula: at the start of a cell, also behind spaces or in full-width form, and
 * after a semicolon, at which some locales split a line whatever its quotes.
 */
const FORMULA = /(^|;)(?=[\s"]*[=+\-@＝＋－＠])/g;

function cell(value: string | number | undefined): string {
  const text = String(value ?? '').replace(FORMULA, "$1'");
  return /[",;]|^\s|\s$/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** One record, in which every cell stays text. Precondition: `Output` prints it, and so escapes line breaks and tabs. */
export const csvLine = (cells: (string | number | undefined)[]): string => cells.map(cell).join(',');
