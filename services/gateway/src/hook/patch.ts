/** The files that a patch in Codex's format adds, changes, moves or deletes. Its parser trims each line first. */
export const pathsOfPatch = (patch: string): string[] =>
  patch
    .split('\n')
    .flatMap(
      (line) => /^[\s\u0085]*\*\*\* (?:(?:Add|Update|Delete) File|Move to): ?(.*?)[\s\u0085]*$/s.exec(line)?.[1] ?? [],
    );
