import { t } from '@vscode/l10n';
import { parse, stringify } from 'lossless-json';

export function duration(ms: number): string {
  return ms < 1000 ? t('{0} ms', Math.round(ms)) : t('{0} s', (ms / 1000).toFixed(1));
}

export function size(bytes: number): string {
  return bytes < 1000
    ? t('{0} B', bytes)
    : bytes < 1e6
      ? t('{0} kB', amount(bytes / 1000))
      : t('{0} MB', amount(bytes / 1e6));
}

export function percent(share: number): string {
  // Rounded down, so that only a clean record reads 100%.
  return `${Math.floor(share * 100 + 1e-9)}%`;
}

export function amount(units: number): string {
  return units.toLocaleString(document.documentElement.lang, { maximumSignificantDigits: 3 });
}

export function fileName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** JSON text, indented unless it is short. A text with several lines is shown as those lines. */
export function readable(json: string): string {
  try {
    const value = parse(json);
    if (typeof value === 'string' && value.includes('\n')) return value;
    return json.length <= 32 ? json : (stringify(value, undefined, 2) ?? json);
  } catch {
    // The extension cuts a long text, which is then no longer JSON.
    return json;
  }
}

/** Compact JSON text for one narrow line: `{"a":1,"b":"x"}` gives `a: 1, b: "x"`. */
export function brief(json: string): string {
  const spaced = json.replace(/"((?:[^"\\]|\\.)*)"(:)?|,/g, (token, text, colon) =>
    colon ? `${text}: ` : token === ',' ? ', ' : token,
  );
  return spaced.replace(/^\{(.+)\}$/s, '$1');
}
