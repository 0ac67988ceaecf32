// Fits server/src/descriptions/ranking/weights.json to the tuning libraries. CONTRIBUTING.md has the command.
import { readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import {
  featuresOf,
  logOddsOf,
  mayBeLikely,
  mayBeUnlikely,
  type EstimateWeights,
  type Evidence,
} from '../../server/src/descriptions/ranking/estimate';
import type { Embeddings } from '../../server/src/descriptions/ranking/embeddings';
import { profileOf } from '../../server/src/descriptions/ranking/profile';
import { bestMatches, type Weights } from '../../server/src/descriptions/ranking/rank';
import { compare } from '../../server/src/descriptions/ranking/signals';
import { embeddingsFor, readCases, withTwoNeighbours, type Case } from '../eval/routing-cases.mjs';
import { fitChoices } from './softmax.mjs';

const FILE = new URL('../../server/src/descriptions/ranking/weights.json', import.meta.url);
/** The wrong skills that the right one is fitted against. The rest are too far behind to matter. */
const RIVALS = 19;
/** How often each definite estimate must be right. */
const PRECISION = 0.965;

// npm runs a script in the package's folder, and keeps the caller's in INIT_CWD.
const corpusFolder = resolve(process.env.INIT_CWD ?? '', process.argv[2] ?? '');
const cases = readCases(corpusFolder).filter(({ part }) => part === 'tuning');
const embeddings = await embeddingsFor(cases);
const weights = JSON.parse(readFileSync(FILE, 'utf8')) as Record<string, Weights>;
weights.offline = fit();
if (embeddings) weights.withEndpoint = fit(embeddings);
else console.error('No embeddings endpoint is named, so the weights for one stay as they are.');
writeFileSync(FILE, `${JSON.stringify(weights, null, 2)}\n`);

function fit(embeddings?: Embeddings): Weights {
  const score = fitScore(embeddings);
  return { score, estimate: fitEstimate(score, embeddings) };
}

/** Makes the right skill as likely as it can be among its closest rivals. */
function fitScore(embeddings?: Embeddings): Weights['score'] {
  const total = (row: Features): number => Object.values(row).reduce((sum, value) => sum + value);
  const positives = cases.filter(({ shouldTrigger }) => shouldTrigger);
  return fitNamed(
    positives.map(({ question, skill, library }) => {
      const signals = Object.entries(compare(question, library, profileOf, embeddings).signals);
      const rows = library.map((_, place) =>
        Object.fromEntries(signals.map(([name, values]) => [name, values[place]!])),
      );
      const right = rows.splice(library.indexOf(skill), 1);
      return [...right, ...rows.sort((a, b) => total(b) - total(a)).slice(0, RIVALS)];
    }),
  );
}

function fitEstimate(score: Weights['score'], embeddings?: Embeddings): EstimateWeights {
  const judged = (item: Case): { evidence: Evidence; shouldTrigger: boolean }[] => {
    const best = bestMatches(compare(item.question, item.library, profileOf, embeddings), score);
    const evidence = best.find(({ skill }) => skill === item.skill)?.evidence;
    return evidence ? [{ evidence, shouldTrigger: item.shouldTrigger }] : [];
  };
  const whole = cases.flatMap(judged);
  // Most libraries are far smaller than those that publish their questions.
  const small = cases.map(withTwoNeighbours).flatMap(judged);
  const features = fitNamed(
    [...whole, ...small].map(({ evidence, shouldTrigger }) =>
      shouldTrigger ? [featuresOf(evidence), {}] : [{}, featuresOf(evidence)],
    ),
  );
  const rising = whole
    .map(({ evidence, shouldTrigger }) => ({ evidence, shouldTrigger, odds: logOddsOf(evidence, features) }))
    .sort((a, b) => a.odds - b.odds);
  return {
    features,
    likelyFrom: rounded(lastPrecise(rising.filter(({ evidence }) => mayBeLikely(evidence)).reverse(), true)),
    unlikelyUpTo: rounded(
      lastPrecise(
        rising.filter(({ evidence }) => mayBeUnlikely(evidence)),
        false,
      ),
    ),
  };
}

/** The log odds up to which enough of the cases have this answer. */
function lastPrecise(sorted: { odds: number; shouldTrigger: boolean }[], answer: boolean): number {
  let right = 0;
  const precisions = sorted.map(
    ({ shouldTrigger }, place) => (right += Number(shouldTrigger === answer)) / (place + 1),
  );
  return sorted[precisions.findLastIndex((precision) => precision >= PRECISION)]!.odds;
}

type Features = Record<string, number>;

function fitNamed(choices: Features[][]): Features {
  const names = Object.keys(Object.assign({}, ...choices[0]!));
  const fitted = fitChoices(choices.map((options) => options.map((option) => names.map((name) => option[name] ?? 0))));
  return Object.fromEntries(names.map((name, index) => [name, rounded(fitted[index]!)]));
}

function rounded(value: number): number {
  return Number(value.toFixed(2));
}
