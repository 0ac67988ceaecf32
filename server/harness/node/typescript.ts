import { transform } from 'sucrase';

/** Sucrase keeps every line where it is, so tracebacks and breakpoints need no source map. */
export function withoutTypes(source: string, path: string): string {
  try {
    return transform(source, { transforms: ['typescript'], disableESTransforms: true }).code;
  } catch (cause) {
    const { message, loc } = cause as Error & { loc?: { line: number; column: number } };
    const stack = `SyntaxError: ${message}\n    at ${path}:${loc?.line ?? 1}:${loc?.column ?? 1}`;
    throw Object.assign(new SyntaxError(message), { stack });
  }
}
