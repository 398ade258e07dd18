import type { JSX } from 'preact';
import { useId } from 'preact/hooks';
import { Text } from './text.tsx';

export interface Fault {
  text: string;
  line?: number;
}

interface Props {
  label: string;
  hint: string;
  value: string;
  leastLines: number;
  fault?: Fault;
  onInput(value: string): void;
}

/** A plain text area that grows with its text, with line numbers and the line at fault marked. */
export function Editor({ label, hint, value, leastLines, fault, onInput }: Props): JSX.Element {
  const id = useId();
  const lines = value.split('\n').length;
  return (
    <div class="editor">
      <label for={id}>{label}</label>
      <div class="sheet">
        <pre aria-hidden="true">{Array.from({ length: lines }, (_, index) => index + 1).join('\n')}</pre>
        {fault?.line && <span class="at-fault" style={{ '--row': fault.line }} />}
        <textarea
          id={id}
          rows={Math.max(leastLines, lines + 1)}
          wrap="off"
          spellcheck={false}
          autocapitalize="off"
          aria-invalid={fault !== undefined}
          aria-describedby={`${id}-about`}
          value={value}
          onInput={({ currentTarget }) => onInput(currentTarget.value)}
        />
      </div>
      <p id={`${id}-about`} class={fault ? 'fault' : 'muted'} aria-live="polite">
        <Text of={fault ? `${fault.line ? `Line ${fault.line}: ` : ''}${fault.text}` : hint} />
      </p>
    </div>
  );
}
