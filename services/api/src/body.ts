import { invalid, parseJson, readDocuments, TextProblem } from '@permit/contracts';

const decoder = new TextDecoder('utf-8', { fatal: true });

/** JSON, whatever the content type says, since `curl -d` says something else. YAML only where asked for. */
export function parseBody(bytes: Buffer | undefined, yaml: boolean): unknown {
  if (!bytes?.length) return undefined;
  let text: string;
  try {
    text = decoder.decode(bytes);
  } catch {
    throw invalid('The body is not UTF-8 text.');
  }
  return yaml ? parseYaml(text) : parseJson(text);
}

async function parseYaml(text: string): Promise<unknown> {
  try {
    const values = (await readDocuments(text)).map(({ value }) => value);
    return values.length > 1 ? values : values[0];
  } catch (error) {
    throw error instanceof TextProblem ? invalid(`line ${error.line}: ${error.message}`) : error;
  }
}
