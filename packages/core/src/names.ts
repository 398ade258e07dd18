// Unicode can spell one name in several ways. Subjects and tools are compared in one of them.

const ASCII = /^[ -~]*$/;

export const oneForm = (name: string): string => (ASCII.test(name) ? name : name.normalize('NFC'));

export const sameName = (one: string, other: string): boolean => one === other || oneForm(one) === oneForm(other);

export const toolName = (reference: string): string =>
  reference.includes('@') ? reference.slice(0, reference.indexOf('@')) : reference;

const toolNames = new WeakMap<string[], Set<string>>();

/** Whether a list has this tool, in any version. */
export function namesTool(references: string[], tool: string): boolean {
  let names = toolNames.get(references);
  if (!names) {
    // Most lists are short and plain, and a set for each card would cost more memory than it saves time.
    if (references.length <= 4) return references.some((one) => one === tool || sameName(toolName(one), tool));
    names = new Set(references.map((reference) => oneForm(toolName(reference))));
    toolNames.set(references, names);
  }
  return names.has(oneForm(tool));
}
