import type { ResolveHook } from 'node:module';
import { delimiter } from 'node:path';
import { pathToFileURL } from 'node:url';

const [built = ''] = process.env.NODE_PATH?.split(delimiter) ?? [];

/** A package that is not found in the usual places is sought from beside the built node_modules. */
export const resolve: ResolveHook = async (specifier, context, next) => {
  try {
    return await next(specifier, context);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_MODULE_NOT_FOUND' || !/^[@\w][^:]*$/.test(specifier))
      throw error;
    // The first error names the file that imports it.
    return Promise.resolve(next(specifier, { ...context, parentURL: pathToFileURL(built).href })).catch(() => {
      throw error;
    });
  }
};
