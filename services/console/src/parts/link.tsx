import type { ComponentChildren, JSX } from 'preact';
import { go, hrefWith } from '../state/route.ts';
import { may } from '../state/session.ts';
import { Text } from './text.tsx';

interface Props {
  href: string;
  class?: string;
  label?: string;
  current?: boolean;
  children: ComponentChildren;
}

export function Link({ href, label, current, ...rest }: Props): JSX.Element {
  const onClick = (event: MouseEvent): void => {
    if (event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    go(href);
  };
  return <a href={href} onClick={onClick} aria-label={label} aria-current={current ? 'page' : undefined} {...rest} />;
}

export const storyHref = (id: string): string => hrefWith({ call: id, show: undefined });

export function CallLink({ id }: { id: string }): JSX.Element {
  const text = <Text of={id} mono />;
  return may('auditor') ? <Link href={storyHref(id)}>{text}</Link> : text;
}

export function CardLink({ id }: { id: string }): JSX.Element {
  const text = <Text of={id} mono />;
  return may('auditor', 'issuer') ? <Link href={hrefWith({ show: id, call: undefined })}>{text}</Link> : text;
}
