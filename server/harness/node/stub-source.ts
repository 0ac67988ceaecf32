import type { FunctionStub } from '../../src/runner/messages';

export const STUB_FUNCTION = '__skillwrightStub';

/** A module's source with its stubbed functions replaced. No line moves, so tracebacks stay true. */
export function withStubs(source: string, path: string, stubs: FunctionStub[]): string {
  return stubs.reduce((text, each, index) => (each.path === path ? withStub(text, each.name, index) : text), source);
}

function withStub(source: string, functionName: string, index: number): string {
  const name = functionName.replace(/[$.]/g, '\\$&');
  const stubFor = (modifier: string | undefined): string => `${STUB_FUNCTION}(${index}, ${Boolean(modifier)})`;

  const declared = new RegExp(`^[ \\t]*(?:export\\s+(?:default\\s+)?)?(async\\s+)?function\\s+${name}\\b`, 'm').exec(
    source,
  );
  // A declaration is hoisted, so it can be replaced before the first statement runs.
  if (declared)
    return source.replace(
      /^(#!.*\r?\n)?(\s*['"]use strict['"];?)?/,
      (head) => `${head};${functionName}=${stubFor(declared[1])};`,
    );

  const assigned = new RegExp(
    `^([ \\t]*(?:(?:export\\s+)?(const|let|var)\\s+|(?:module\\.)?exports\\.)${name}\\s*=)(?=\\s*(async\\b)?)`,
    'm',
  );
  return source.replace(assigned, (_, head: string, keyword?: string, modifier?: string) =>
    keyword ? `${head}${stubFor(modifier)},__replaced${index}=` : `${head}${stubFor(modifier)};var __replaced${index}=`,
  );
}
