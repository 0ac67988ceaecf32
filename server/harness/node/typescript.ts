export function isTypeScript(path: string): boolean {
  return /\.[cm]?ts$/.test(path) && !/[\\/]node_modules[\\/]/.test(path);
}

const IS_DEBUGGED = process.execArgv.some((argument) => argument.startsWith('--inspect'));

/**
 * Sucrase keeps every line where it is, so tracebacks need no source map. Without one, a debugger would stop in a
 * read-only copy of the file.
 */
export function withoutTypes(source: string, path: string): string {
  const { transform } = require('sucrase') as typeof import('sucrase');
  try {
    const mapping = IS_DEBUGGED && { filePath: path, sourceMapOptions: { compiledFilename: path } };
    const { code, sourceMap } = transform(source, {
      transforms: ['typescript'],
      disableESTransforms: true,
      ...mapping,
    });
    if (!sourceMap) return code;
    const encoded = Buffer.from(JSON.stringify(sourceMap)).toString('base64');
    return `${code}\n//# sourceMappingURL=data:application/json;base64,${encoded}`;
  } catch (cause) {
    const { message, loc } = cause as Error & { loc?: { line: number; column: number } };
    const stack = `SyntaxError: ${message}\n    at ${path}:${loc?.line ?? 1}:${loc?.column ?? 1}`;
    throw Object.assign(new SyntaxError(message), { stack });
  }
}
