import { readFile } from 'node:fs/promises';
import { groupMessages, LEVELS, parseLog, type Level } from './scripts/log.ts';

interface Parameters {
  log_path: string;
  lowest_level: Level;
  since_time?: string;
  max_groups: number;
}

export async function executeSkill(parameters: Parameters): Promise<object> {
  const { log_path, lowest_level = 'ERROR', since_time = '', max_groups = 5 } = parameters;
  if (!LEVELS.includes(lowest_level)) return failure(`lowest_level must be one of ${LEVELS.join(', ')}`);
  if (!(max_groups >= 1 && max_groups <= 20)) return failure('max_groups must be from 1 to 20');
  if (!/^(\d{4}-\d\d-\d\dT|$)/.test(since_time)) return failure('since_time must look like 2026-03-04T10:00');
  const text = await readFile(String(log_path), 'utf8').catch(() => undefined);
  if (text === undefined) return failure(`Cannot read ${log_path}. Ask the user for the path of the log`);
  const all = parseLog(text);
  if (all.length === 0) return failure(`No line of ${log_path} starts with a time and a level`);

  const lines = all.filter(({ time }) => time >= since_time);
  const counts = Object.fromEntries(LEVELS.map((level) => [level, lines.filter((line) => line.level === level).length]));
  const severe = lines.filter(({ level }) => LEVELS.indexOf(level) >= LEVELS.indexOf(lowest_level));
  const groups = groupMessages(severe).slice(0, max_groups);
  const summary = groups[0] ? `Commonest (${groups[0].count}): ${groups[0].message}` : `Nothing at ${lowest_level} or above`;
  return { success: true, summary, data: { counts, groups } };
}

function failure(error: string): object {
  return { success: false, error };
}
