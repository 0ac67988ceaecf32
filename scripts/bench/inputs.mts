import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { basename, resolve } from 'pathe';
import { openWorkspace } from '../../server/src/library/workspace';
import { installPeers, type Peers } from './peers.mts';

const SINGLES = 40;
const SAMPLE_COPIES = 50;

export interface Inputs {
  /** The corpus, one library for each repository. */
  corpus: string;
  /** Ten copies of it. */
  tenfold: string;
  /** The corpus's descriptions as one library, and that ten times over. */
  oneLibrary: string;
  tenfoldLibrary: string;
  /** Skills from all over the corpus, each alone in a folder. */
  singles: string[];
  samples: string;
  /** The sample library, many times over. */
  manySamples: string;
  /** Whole repositories, with their scripts and references. They are only read. */
  libraries: string[];
  peers: Peers;
}

export function prepareInputs(source: string, libraries: string[], folder: string): Inputs {
  const unpack = (target: string): void => void execFileSync(process.execPath, [resolve(source, 'unpack.mjs'), target]);
  unpack(`${folder}/corpus`);
  for (let copy = 0; copy < 10; copy++) unpack(`${folder}/tenfold/${copy}`);

  const { skills } = openWorkspace([`${folder}/corpus`]);
  const pages = skills.flatMap(({ instructions }) => (instructions?.frontMatter ? instructions.source.text : []));
  writeLibrary(`${folder}/one-library`, pages);
  writeLibrary(`${folder}/tenfold-library`, Array.from({ length: 10 }, () => pages).flat());
  const singles = skills
    .filter((_, index) => index % Math.ceil(skills.length / SINGLES) === 0)
    .map((skill, index) => {
      cpSync(skill.folder, `${folder}/single-${index}/skills/${basename(skill.folder)}`, { recursive: true });
      return `${folder}/single-${index}`;
    });
  cpSync('samples/library', `${folder}/samples`, { recursive: true });
  for (let copy = 0; copy < SAMPLE_COPIES; copy++)
    cpSync('samples/library', `${folder}/many-samples/${copy}`, { recursive: true });

  return {
    corpus: `${folder}/corpus`,
    tenfold: `${folder}/tenfold`,
    oneLibrary: `${folder}/one-library`,
    tenfoldLibrary: `${folder}/tenfold-library`,
    singles,
    manySamples: `${folder}/many-samples`,
    samples: `${folder}/samples`,
    libraries,
    peers: installPeers(`${folder}/peers`),
  };
}

function writeLibrary(root: string, pages: readonly string[]): void {
  for (const [index, page] of pages.entries()) {
    mkdirSync(`${root}/skills/skill-${index}`, { recursive: true });
    writeFileSync(`${root}/skills/skill-${index}/SKILL.md`, page.replace(/^name:.*/m, `name: skill-${index}`));
  }
}
