import type { JSX } from 'preact';
import { AskingButton, type Question } from '../parts/button.tsx';
import { Text } from '../parts/text.tsx';
import { tell } from '../state/action.ts';
import { api } from '../state/api.ts';

export function CloseTaskButton({ task }: { task: string }): JSX.Element {
  const question: Question = {
    title: 'Close the task?',
    about: (
      <p>
        Every card of task <Text of={task} mono /> ends, with any beneath them, and its new calls are refused. Calls
        that have started are not stopped. This cannot be undone.
      </p>
    ),
    verb: 'Close the task',
    work: async () => tell((await api.closeTask(task)).message),
  };
  return (
    <AskingButton class="danger" question={question}>
      Close task
    </AskingButton>
  );
}
