/** A rule's page, among the docs that are installed beside `dist`. */
export function pageOf(rule: string): string {
  return new URL(`../docs/rules/${rule}.md`, import.meta.url).href;
}
