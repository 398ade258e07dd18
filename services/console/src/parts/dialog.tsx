import type { ComponentChildren, JSX } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import { Icon } from './icon.tsx';
import { Toasts } from './status.tsx';

interface Props {
  title: ComponentChildren;
  shape: 'drawer' | 'box' | 'wide';
  onClose(): void;
  children: ComponentChildren;
}

/** The browser's own modal, which keeps the focus inside, closes on Escape, and then gives the focus back. */
export function Dialog({ title, shape, onClose, children }: Props): JSX.Element {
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
        <h2 id={id}>{title}</h2>
        <button type="button" class="quiet square" aria-label="Close" onClick={onClose}>
          <Icon name="cross" />
        </button>
      </header>
      {/* A drawer scrolls, so the keyboard must reach it */}
      <div class="content" tabIndex={shape === 'drawer' ? 0 : undefined}>
        {children}
      </div>
      <Toasts />
    </dialog>
  );
}
