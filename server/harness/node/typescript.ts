export function isTypeScript(path: string): boolean {
  return /\.[cm]?ts$/.test(path) && !/[\\/]node_modules[\\/]/.test(path);
}

/** Sucrase keeps every line where it is, so tracebacks and breakpoints need no source map. */
export function withoutTypes(source: string, path: string): string {
  const { transform } = require('sucrase') as typeof import('sucrase');
  try {
    return transform(source, { transforms: ['typescript'], disableESTransforms: true }).code;
  } catch (cause) {
    const { message, loc } = cause as Error & { loc?: { line: number; column: number } };
    const stack = `SyntaxError: ${message}\n    at ${path}:${loc?.line ?? 1}:${loc?.column ?? 1}`;
    throw Object.assign(new SyntaxError(message), { stack });
  }
}
