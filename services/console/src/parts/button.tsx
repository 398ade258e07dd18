import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { type Action, useAction } from '../state/action.ts';
import { Dialog } from './dialog.tsx';

interface Props {
  action: Action;
  /** It tells this button's work from that of others which share the action. */
  name: string;
  /** A submit button has none: its form runs the action. */
  work?(): Promise<unknown>;
  class?: string;
  label?: string;
  disabled?: boolean;
  children: ComponentChildren;
}

/** While its work is under way it shows a spinner, and keeps its size and the focus. */
export function ActionButton({ action, name, work, label, children, ...rest }: Props): JSX.Element {
  return (
    <button
      type={work ? 'button' : 'submit'}
      aria-label={label}
      aria-busy={action.busy === name}
      aria-disabled={action.busy !== undefined}
      // The second half of a double click was meant for whatever was here before.
      onClick={({ detail }) => work && detail < 2 && action.run(name, work)}
      {...rest}
    >
      <span>{children}</span>
    </button>
  );
}

export interface Question {
  title: string;
  /** What will follow from it. */
  about: ComponentChildren;
  verb: string;
  /** It takes nothing away. */
  harmless?: boolean;
  work(): Promise<unknown>;
}

/** Asks first, and stays open until the work is done. */
export function Confirm({ question, onClose }: { question: Question; onClose(): void }): JSX.Element {
  const { title, about, verb, harmless, work } = question;
  const action = useAction();
  return (
    <Dialog shape="box" title={title} onClose={onClose}>
      <div class="stack">{about}</div>
      <p class="actions">
        <button type="button" disabled={action.busy !== undefined} onClick={onClose}>
          Cancel
        </button>
        <ActionButton
          action={action}
          name={verb}
          class={harmless ? 'primary' : 'grave'}
          work={() => work().finally(onClose)}
        >
          {verb}
        </ActionButton>
      </p>
    </Dialog>
  );
}

interface AskingProps {
  question: Question;
  class?: string;
  label?: string;
  children: ComponentChildren;
}

/** The question is fixed when it opens, so that somebody else's change cannot turn it into another. */
export function AskingButton({ question, label, ...rest }: AskingProps): JSX.Element {
  const [asked, ask] = useState<Question>();
  return (
    <>
      <button type="button" aria-label={label} onClick={({ detail }) => detail < 2 && ask(question)} {...rest} />
      {asked && <Confirm question={asked} onClose={() => ask(undefined)} />}
    </>
  );
}
