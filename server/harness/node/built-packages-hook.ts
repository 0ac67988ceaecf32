import type { ResolveHook } from 'node:module';
import { delimiter } from 'node:path';
import { pathToFileURL } from 'node:url';

type Resolution = ReturnType<ResolveHook>;

const [built = ''] = process.env.NODE_PATH?.split(delimiter) ?? [];

/** A package that is not found in the usual places is sought from beside the built node_modules. */
export const resolve: ResolveHook = (specifier, context, next) =>
  orElse(
    () => next(specifier, context),
    (error) => {
      if (error.code !== 'ERR_MODULE_NOT_FOUND' || !/^[@\w][^:]*$/.test(specifier)) throw error;
      return orElse(
        () => next(specifier, { ...context, parentURL: pathToFileURL(built).href }),
        () => {
          // The first error names the file that imports it.
          throw error;
        },
      );
    },
  );

/** Node's own step throws in the skill's thread, and rejects in a thread for hooks. */
function orElse(attempt: () => Resolution, recover: (error: NodeJS.ErrnoException) => Resolution): Resolution {
  try {
    const resolution = attempt();
    return resolution instanceof Promise ? resolution.catch(recover) : resolution;
  } catch (error) {
    return recover(error as NodeJS.ErrnoException);
  }
}
