/** Every shell knows double quotes, but a POSIX one expands a few characters even there. */
export function shellWord(path: string): string {
  if (/^[\p{L}\p{N}./_-]+$/u.test(path)) return path;
  return /["$`!]/.test(path) ? `'${path.replaceAll("'", `'\\''`)}'` : `"${path}"`;
}
