import type { JSX } from 'preact';

const PATHS = {
  inbox: 'M3 13l3-8h12l3 8v6H3zM3 13h5l1.5 3h5L16 13h5',
  activity: 'M3 12h4l3-7 4 14 3-7h4',
  cards: 'M3 6h18v12H3zM3 10h18M7 14h4',
  guardrails: 'M3 8h18M3 13h18M6 5v14M18 5v14',
  unknown: 'M12 3a9 9 0 100 18 9 9 0 000-18M9.5 9.5a2.5 2.5 0 113.7 2.2c-.8.4-1.2 1-1.2 1.8M12 17v0',
  audit: 'M12 3l8 3v6c0 4-3 7.5-8 9-5-1.5-8-5-8-9V6zM9 12l2 2 4-4',
  check: 'M5 12.5l4.5 4.5L19 7.5',
  cross: 'M6 6l12 12M18 6L6 18',
  dash: 'M8 12h8',
  clock: 'M12 3a9 9 0 100 18 9 9 0 000-18M12 7.5V12l3 2',
  warning: 'M12 4l9 16H3zM12 10v4M12 17v0',
  pause: 'M9 6v12M15 6v12',
  theme: 'M20 14a8 8 0 11-10-10 7 7 0 0010 10',
  leave: 'M10 4H5v16h5M10 12h10M16 8l4 4-4 4',
  download: 'M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14',
  plus: 'M12 5v14M5 12h14',
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

export function IconButton({ icon, label, onClick }: { icon: IconName; label: string; onClick(): void }): JSX.Element {
  return (
    <button type="button" class="quiet square" aria-label={label} title={label} onClick={onClick}>
      <Icon name={icon} />
    </button>
  );
}
