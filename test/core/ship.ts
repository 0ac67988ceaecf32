// A skill with a manifest, for the tests of how its files are read.
import { findings, memoryWorkspace, type Files } from '../support/library';

export const MANIFEST = 'skills/ship/manifest.yaml';
export const HEAD = 'name: ship\ndescription: Books a courier.\n';
export const skillOf = (files: Files) => memoryWorkspace(files).skills[0]!;
export const brief = (files: Files, rule: string) =>
  findings(files, rule).map(({ underlined, message }) => [underlined, message]);
