import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Library } from '../../server/src/library/library';
import { graphNodeOf } from '../../server/src/rules/library/dependency-graph';
import { findings, memoryWorkspace } from '../support/library';
import { afterFix, faults, manifest, manifests, marks, page } from './fixtures';

const CALLED = 'parameters: { port: { type: string } }\n';

describe('dependencies', () => {
  test('an unknown name is corrected, and keeps its range', () => {
    const files = manifests({ plan: 'depends_on: [prunne@^1.0.0]', prune: 'version: 1.2.0' });
    expect(faults(files)).toEqual(['unknown-dependency']);
    expect(faults(afterFix(files, 'unknown-dependency'))).toEqual([]);
  });

  test('front matter lists packages', () => {
    expect(faults(page({ fields: 'dependencies: [pandas]' }))).toEqual([]);
  });

  test.each([
    ['^2.0.0', 'version: 1.2.0', 'not in the range'],
    ['newest', 'version: 1.2.0', 'not a version range'],
    ['^1.0.0', '', 'has no version'],
  ])('the range %s against %j', (range, version, reason) => {
    const files = manifests({ plan: `depends_on: [prune@${range}]`, prune: version });
    expect(faults(files)).toEqual(['dependency-version']);
    expect(findings(files, 'dependency-version')[0]?.message).toContain(reason);
  });

  test('a cycle is reported on its members, and nothing else is', () => {
    const next = (name: string) => `kind: business\ndepends_on: [${name}]`;
    const files = manifests({ a: next('b'), b: next('c'), c: next('d'), d: next('a'), top: 'depends_on: [a]' });
    expect(faults(files)).toEqual(Array(4).fill('dependency-cycle'));
    expect(findings(files, 'dependency-cycle')[0]?.message).toContain('a → b → c → d → a');
  });

  test('a chain may be two deep', () => {
    const files = manifests({ a: `${CALLED}depends_on: [d, b]`, b: 'depends_on: [c]', c: 'depends_on: [d]', d: '' });
    expect(marks(files, 'dependency-depth')).toEqual(['warning: b']);
    expect(marks({ ...files, 'skillwright.yaml': 'limits: { dependency_depth: 3 }' }, 'dependency-depth')).toEqual([]);
  });

  test('business skills are not depended on', () => {
    const files = manifests({
      a: `${CALLED}kind: business\ndepends_on: [b, c, d]`,
      b: 'kind: business',
      c: 'kind: tool',
      d: '',
    });
    expect(marks(files, 'business-dependency')).toEqual(['warning: b']);
  });

  test('the conventions are not pressed on a skill with neither parameters nor code', () => {
    const chain = {
      a: 'kind: tool\ndepends_on: [b]',
      b: 'kind: business\ndepends_on: [c]',
      c: 'depends_on: [d]',
      d: '',
    };
    expect(marks(manifests(chain), 'dependency-depth')).toEqual([]);
    expect(marks(manifests(chain), 'business-dependency')).toEqual(['info: b']);
    const reading = page({ fields: 'depends_on: [prune-trees, soil-science]' });
    expect(marks(reading, 'dependency-cycle')).toEqual(['info: prune-trees']);
    expect(marks(reading, 'unknown-dependency')).toEqual(['info: soil-science']);
  });

  test('skills share a component exactly when each reaches the other', () => {
    const graphs = fc.array(fc.uniqueArray(fc.nat(5), { maxLength: 2 }), { minLength: 6, maxLength: 6 });
    const holds = fc.property(graphs, (edges) => {
      const fields = edges.map((targets, from) => [
        `s${from}`,
        `depends_on: [${targets.map((to) => `s${to}`).join()}]`,
      ]);
      const library = memoryWorkspace(manifests(Object.fromEntries(fields))).libraries[0]!;
      const reach = edges.map((_, from) => new Set([from]));
      for (const reached of reach) for (const at of reached) for (const to of edges[at]!) reached.add(to);
      const components = library.skills.map((skill) => graphNodeOf(skill, library).component);
      expect(components.map((a) => components.map((b) => a === b))).toEqual(
        reach.map((from, a) => reach.map((back, b) => from.has(b) && back.has(a))),
      );
    });
    fc.assert(holds, { seed: 3 });
  });

  test('a chain of any length fits the stack', () => {
    const [model] = memoryWorkspace(manifest()).skills;
    const chain = Array.from({ length: 20_000 }, (_, index) => ({ ...model!, name: String(index) }));
    const library = new Library('/', chain, model!.files);
    library.dependenciesOf = ({ name }) => [...library.named(String(Number(name) + 1))];
    expect(graphNodeOf(chain[0]!, library).depth).toBe(19_999);
  });
});

test('a dependency in another category folder says how to join the two', () => {
  const files = { 'business/refund/manifest.yaml': 'name: refund\ndescription: Refunds.\ndepends_on: [query]' };
  expect(findings(files, 'unknown-dependency')).toMatchObject([
    { message: expect.stringMatching(/folder named skills/) },
  ]);
});
