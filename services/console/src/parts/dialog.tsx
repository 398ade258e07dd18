import type { ComponentChildren, JSX } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import { IconButton } from './icon.tsx';
import { Text } from './text.tsx';
import { Toasts } from './toasts.tsx';

interface Props {
  title: string;
  /** The name of what it shows, which follows the title. */
  of?: string;
  shape: 'drawer' | 'box' | 'wide';
  onClose(): void;
  children: ComponentChildren;
}

/** The browser's own modal, which keeps the focus inside, closes on Escape, and then gives the focus back. */
export function Dialog({ title, of, shape, onClose, children }: Props): JSX.Element {
  const element = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    return () => dialog?.close();
  }, []);
  const onCancel = (event: Event): void => {
    event.preventDefault();
    onClose();
  };
  return (
    <dialog
      ref={element}
      class={shape}
      aria-labelledby={id}
      onCancel={onCancel}
      onPointerDown={({ target }) => target === element.current && shape === 'drawer' && onClose()}
    >
      <header>
        <h2 id={id}>
          {title} {of && <Text of={of} mono />}
        </h2>
        <IconButton icon="cross" label="Close" onClick={onClose} />
      </header>
      {/* A drawer scrolls, so the keyboard must reach it */}
      <div class="content" tabIndex={shape === 'drawer' ? 0 : undefined}>
        {children}
      </div>
      <Toasts />
    </dialog>
  );
}
