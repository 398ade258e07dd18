/**
 * Characters that draw nothing, pass for a space, or reorder their neighbours. A tab, a line feed and a plain space
 * are left alone. So are marks on a letter, up to the point where a pile of them would cover other text.
 */
const HIDDEN =
  /(?![\t\n ])[\p{Cc}\p{Cf}\p{Cs}\p{Co}\p{Z}\p{Default_Ignorable_Code_Point}\p{Noncharacter_Code_Point}\u2800\uFFFC]|(?<=\p{M}{3})\p{M}/gu;

interface Piece {
  text: string;
  /** `text` is the code points of characters that could not be seen. */
  hidden: boolean;
}

const codeOf = (character: string): string =>
  `U+${(character.codePointAt(0) as number).toString(16).toUpperCase().padStart(4, '0')}`;

/** Splits a text into what can be shown as it is, and runs of what cannot. */
export function piecesOf(text: string): Piece[] {
  const pieces: Piece[] = [];
  let from = 0;
  for (const { 0: character, index } of text.matchAll(HIDDEN)) {
    if (index > from) pieces.push({ text: text.slice(from, index), hidden: false });
    const last = pieces.at(-1);
    if (last?.hidden) last.text += ` ${codeOf(character)}`;
    else pieces.push({ text: codeOf(character), hidden: true });
    from = index + character.length;
  }
  if (from < text.length) pieces.push({ text: text.slice(from), hidden: false });
  return pieces;
}

export const countHidden = (text: string): number => text.match(HIDDEN)?.length ?? 0;

/** For a label or a title, which can hold no markup. */
export const plainly = (text: string): string => text.replace(HIDDEN, (character) => `[${codeOf(character)}]`);

/**
 * How an address or a URL's origin is really spelled, if it has letters from outside ASCII, which may pass for others.
 * The ledger gives such a domain in its `xn--` form already.
 */
export const realSpelling = (target: string): string | undefined =>
  /[@./]xn--|\P{ASCII}/iu.test(target) ? target.replace(/\P{ASCII}/gu, (letter) => `[${codeOf(letter)}]`) : undefined;

/** What follows `@` or `://`, in the scripts whose letters pass for each other. Other scripts end it, since some use no spaces. */
const HOSTS = /(?<=@|:\/\/)[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{sc=Armenian}\p{sc=Cherokee}\p{M}\d.-]{1,253}/gu;

/** The real spelling of each domain in a text that has letters from outside ASCII. */
export const lookalikeHosts = (text: string): string[] =>
  (text.match(HOSTS) ?? [])
    .map((host) => host.replace(/\.+$/, ''))
    .filter((host) => host.includes('.') && /\P{ASCII}/u.test(host))
    .map((host) =>
      URL.canParse(`https://${host}`) ? new URL(`https://${host}`).hostname : (realSpelling(host) ?? host),
    );
