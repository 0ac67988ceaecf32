import { transform } from 'sucrase';

const compiled = new Map<string, { source: string; code: string }>();

/** Sucrase keeps every line where it is, so tracebacks and breakpoints need no source map. */
export function withoutTypes(source: string, path: string): string {
  const known = compiled.get(path);
  if (known?.source === source) return known.code;
  try {
    const { code } = transform(source, { transforms: ['typescript'], disableESTransforms: true });
    compiled.set(path, { source, code });
    return code;
  } catch (cause) {
    const { message, loc } = cause as Error & { loc?: { line: number; column: number } };
    const stack = `SyntaxError: ${message}\n    at ${path}:${loc?.line ?? 1}:${loc?.column ?? 1}`;
    throw Object.assign(new SyntaxError(message), { stack });
  }
}
