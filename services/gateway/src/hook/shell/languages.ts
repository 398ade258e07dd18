// The small languages that reading programs take as an argument. Each can also open files or run commands.

/** Text up to a delimiter, which is the pattern's first group. Within a bracket, it is plain text. */
const REGEX = String.raw`(?:\\.|\[(?=(\^?\]?))\2(?:\[:\w+:\]|\[(?![:.=])|[^[\]\n])*\]|(?!\1)[^\\[\n])*\1`;
const REPLACEMENT = String.raw`(?:\\.|(?!\1)[^\\\n])*\1`;

const SED_PIECES = [
  String.raw`[\s;{}!,$]+|[+~]?\d+|#[^\n]*`,
  `(/)${REGEX}[IM]*`,
  String.raw`\\([^\w\s\\])${REGEX}[IM]*`,
  String.raw`s([^\w\s\\[])${REGEX}${REPLACEMENT}[gpiImM\d]*(?=[ \t]*(?:[;}\n]|$))`,
  String.raw`y([^\w\s\\])${REPLACEMENT}${REPLACEMENT}`,
  String.raw`[aic](?:\\.|[^\\\n])*`,
  String.raw`[:btT] *\w*(?=[;\n]|$)`,
  '[=dDgGhHlnNpPqQxz]',
];

/** Whether a script of sed only edits and prints: it has no `r`, `w` or `e`, as a command or as a flag. */
export function sedOnlyEdits(script: string): boolean {
  const pieces = SED_PIECES.map((source) => new RegExp(source, 'sy'));
  for (let at = 0; at < script.length; ) {
    const piece = pieces.find((one) => {
      one.lastIndex = at;
      return one.test(script);
    });
    if (!piece) return false;
    at = piece.lastIndex;
  }
  return true;
}

/** Whether a program of awk only reads its input and prints. After a `print`, any `>` or `|` may be a redirection. */
export function awkOnlyPrints(program: string): boolean {
  // A quote within a regular expression would be taken for the start of a string.
  const code = /[/#]/.test(program) ? program : program.replace(/"(?:\\.|[^"\\\n])*"/g, '""');
  const [, ...printing] = code.split('print');
  const redirects = />(?!=)|\|/.test(printing.join(' ').replaceAll('||', ''));
  return !redirects && !/system|getline|ENVIRON|ARG[VC]|SYMTAB|@|\\\n/.test(code);
}

/** Whether a filter of jq stays away from the environment and from other files. */
export const jqOnlyFilters = (filter: string): boolean =>
  !/\$\s*ENV|(?<![.\w"$])(env|import|include|modulemeta)\b(?!\s*:)/.test(filter);

export const yqOnlyFilters = (code: string): boolean => jqOnlyFilters(code) && !/load|env|eval|system/i.test(code);

const PERL_SUBSTITUTION = /\s*s([/|#])((?:\\.|(?!\1)[^\\])*)\1((?:\\.|(?!\1)[^\\])*)\1[gimsx]*\s*(?:;\s*|$)/sy;

/** Substitutions alone, with no variable in them but a group or an anchor, and no embedded code. */
export function perlOnlyReplaces(code: string): boolean {
  const isPlain = (part: string): boolean =>
    !/[$@\\]|\((\?\??|\*)\{/.test(part.replace(/\\[^NPpc]|\$(\d+|\{\d+\}|&)(?![[{\d]|->)|\$$/gs, '_'));
  for (PERL_SUBSTITUTION.lastIndex = 0; PERL_SUBSTITUTION.lastIndex < code.length; ) {
    const [, , pattern, replacement = ''] = PERL_SUBSTITUTION.exec(code) ?? [];
    if (pattern === undefined || !isPlain(pattern) || !isPlain(replacement)) return false;
  }
  return true;
}
