import { lazy } from '../text/memoize';

/** Most libraries have no ranges and one version of each skill. */
export const semver = lazy(() => require('semver') as typeof import('semver'));
