import { dirname, isAbsolute, join } from 'node:path';
import { type FieldPath, invalid, isRecord, kindOf, read, under } from '@permit/contracts';
import { type FileDocument, located, readFiles } from '../files.ts';
import { readPolicy, withPathsFrom } from '../policy-files.ts';
import { type Documents, type Owners, parseStep, ScenarioFile, type Step } from './schema.ts';

export interface PlacedStep {
  step: Step;
  line: number;
  /** What a `documents` step names. */
  documents: FileDocument[];
}

export interface Scenario {
  file: string;
  line: number;
  name: string;
  at?: string;
  owners: Owners;
  documents: FileDocument[];
  steps: PlacedStep[];
}

/** Precondition: `path` leads to the list. Files are found from the scenario's own folder. */
async function documentsAt(source: FileDocument, path: FieldPath, entries: Documents): Promise<FileDocument[]> {
  const documents: FileDocument[] = [];
  for (const [index, value] of entries.entries()) {
    const lineOf = (inner: FieldPath): number => source.lineOf([...path, index, ...inner]);
    if (typeof value !== 'string') {
      documents.push(withPathsFrom(source.file, { file: source.file, value, lineOf }));
      continue;
    }
    const named = await readPolicy([isAbsolute(value) ? value : join(dirname(source.file), value)]).catch(
      ({ message }: Error) => Promise.reject(new Error(`${source.file}:${lineOf([])}: ${message}`)),
    );
    documents.push(...named);
  }
  return documents;
}

async function stepsAt(source: FileDocument, path: FieldPath, values: unknown[]): Promise<PlacedStep[]> {
  const steps: PlacedStep[] = [];
  for (const [index, value] of values.entries()) {
    const at = [...path, index];
    const step = under(at, () => parseStep(value));
    const documents = 'documents' in step ? await documentsAt(source, [...at, 'documents'], step.documents) : [];
    steps.push({ step, line: source.lineOf(at), documents });
  }
  if (steps.some(({ step }) => 'call' in step)) return steps;
  throw invalid('must have a call with its expected answer, or it tests nothing', ...path);
}

async function scenariosIn(source: FileDocument): Promise<Scenario[]> {
  const { value } = source;
  if (isRecord(value) && !('scenarios' in value) && (kindOf(value) !== 'card' || 'operations' in value)) {
    throw invalid(`is a ${kindOf(value)}, not a scenario file. Name it under "documents" in one that has "scenarios"`);
  }
  const shared = read(ScenarioFile, value);
  const documents = await documentsAt(source, ['documents'], shared.documents);
  const scenarios: Scenario[] = [];
  for (const [index, own] of shared.scenarios.entries()) {
    const path = ['scenarios', index];
    scenarios.push({
      file: source.file,
      line: source.lineOf(path),
      name: own.name,
      at: own.at ?? shared.at,
      owners: { ...shared.owners, ...own.owners },
      documents: [...documents, ...(await documentsAt(source, [...path, 'documents'], own.documents))],
      steps: await stepsAt(source, [...path, 'steps'], own.steps),
    });
  }
  return scenarios;
}

/** Checks every file before any scenario runs. */
export async function readScenarios(paths: string[]): Promise<Scenario[]> {
  const scenarios: Scenario[] = [];
  for (const source of await readFiles(paths)) {
    scenarios.push(...(await scenariosIn(source).catch((error: unknown) => Promise.reject(located(error, source)))));
  }
  return scenarios;
}
