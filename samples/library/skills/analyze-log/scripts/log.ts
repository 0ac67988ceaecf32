export const LEVELS = ['INFO', 'WARN', 'ERROR'] as const;
export type Level = (typeof LEVELS)[number];

interface Line {
  time: string;
  level: Level;
  message: string;
}

interface Group {
  message: string;
  count: number;
  first_time: string;
}

const LINE = /^(\d{4}-\d\d-\d\d)[T ]([\d:]{8})\S* +\[?(INFO|WARN|ERROR)\w*\]? +(.*)/gm;

export function parseLog(text: string): Line[] {
  return Array.from(text.matchAll(LINE), ([, date, clock, level, message]) => ({
    time: `${date}T${clock}`,
    level: level as Level,
    message,
  }));
}

export function groupMessages(lines: Line[]): Group[] {
  const groups = new Map<string, Group>();
  for (const line of lines) {
    const message = line.message.replace(/\d+/g, 'N');
    const group = groups.get(message) ?? { message, count: 0, first_time: line.time };
    groups.set(message, { ...group, count: group.count + 1 });
  }
  return [...groups.values()].sort((a, b) => b.count - a.count);
}
