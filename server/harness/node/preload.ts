// Loaded with `node --import` before a script that is TypeScript or has stubs.
import { installLoader } from './loader';

await installLoader();
