// Templates are plain text with marks around what the author must write, so that no code in them needs escaping.
// The marks are noncharacters, which Unicode keeps for such use.

const MARKED = /\ufdd0([^\ufdd1]*)\ufdd1/g;

export function stop(placeholder: string): string {
  return `\ufdd0${toPlainText(placeholder)}\ufdd1`;
}

export function toPlainText(template: string): string {
  return template.replace(/[\ufdd0\ufdd1]/g, '');
}

/** In the snippet syntax of LSP and VS Code. Equal placeholders are one stop, and are typed once. */
export function toSnippet(template: string): string {
  const placeholders: string[] = [];
  return template.replace(/[$\\]/g, '\\$&').replace(MARKED, (_, placeholder: string) => {
    if (!placeholders.includes(placeholder)) placeholders.push(placeholder);
    return `\${${placeholders.indexOf(placeholder) + 1}:${placeholder.replaceAll('}', '\\}')}}`;
  });
}
