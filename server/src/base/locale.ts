import { config } from '@vscode/l10n';

/** As gettext chooses it; the system's own setting where no variable is set, as on Windows. */
export function localeFromEnvironment({ LC_ALL, LC_MESSAGES, LANG }: NodeJS.ProcessEnv): string {
  const chosen = LC_ALL || LC_MESSAGES || LANG;
  return chosen || (process.platform === 'win32' ? Intl.DateTimeFormat().resolvedOptions().locale : 'en');
}

export function isChinese(locale: string): boolean {
  return /^zh(?![a-z])/i.test(locale);
}

/** Sets the language of `t`. Call `t` inside functions, so that it runs after this. */
export function useLocale(locale: string): void {
  config({ contents: isChinese(locale) ? require('../../../l10n/bundle.l10n.zh-cn.json') : {} });
}
