const SAVED = 'permit-theme';

const systemTheme = (): string => (matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light');

export function applyTheme(): void {
  document.documentElement.style.colorScheme = localStorage.getItem(SAVED) ?? '';
}

/** A choice that agrees with the system is forgotten, so the page follows the system again. */
export function switchTheme(): void {
  const wanted = (localStorage.getItem(SAVED) ?? systemTheme()) === 'dark' ? 'light' : 'dark';
  if (wanted === systemTheme()) localStorage.removeItem(SAVED);
  else localStorage.setItem(SAVED, wanted);
  applyTheme();
}
