const CLOCK = /(^|_)(latency|elapsed|timestamp|took)(_|$)|^(duration|time|runtime)_(ms|us|ns)$/;
const TIMING = /^(execution|processing|response|run|query)_time(_|$)|^(generated|started|finished|executed)_at$/;
const IDENTIFIER = /^((request|trace|span|run|call|correlation)_id|pid|nonce)$/;

/** Whether a field of this name describes the run rather than the answer, and so differs every time. */
export function isVolatile(key: string): boolean {
  const name = key.replace(/(?<=[a-z])(?=[A-Z])|-/g, '_').toLowerCase();
  return [CLOCK, TIMING, IDENTIFIER].some((pattern) => pattern.test(name));
}
