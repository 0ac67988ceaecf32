import { expect, test } from 'vitest';
import { optionsIn } from '../../server/src/library/bundle/scripts';
import { toSourceFile } from '../../server/src/library/files/file-system';

const optionsOf = (text: string, path: string) => optionsIn(toSourceFile(path, text));

const ARGPARSE = `import argparse
UNITS = ["m", "ft"]
def common(p):
    p.add_argument("-v", action="count")
def build():
    parser = argparse.ArgumentParser()
    parser.add_argument("-u", "--units", choices=UNITS, default="m", help="Of height " "(%(default)s)")
    parser.add_mutually_exclusive_group().add_argument("--color", action=argparse.BooleanOptionalAction)
    sub = parser.add_subparsers()
    p = sub.add_parser("list", aliases=["ls"], help="Lists ports")
    p.add_argument("ports", nargs="*")
    common(p)
    p = sub.add_parser("plot")
    p.add_argument("--days", type=int, required=True)
    return parser
def main():
    parser = build()
    parser.add_argument("--out-file")
    parser.parse_args()
`;

test('reads argparse, with groups, sub-commands and helpers', () => {
  expect(optionsOf(ARGPARSE, 'a.py')).toMatchObject({
    isComplete: true,
    takesPrefixes: true,
    options: [
      { name: 'units', flags: ['-u', '--units'], choices: ['m', 'ft'], default: 'm', help: 'Of height (m)' },
      { flags: ['--color', '--no-color'], takesValue: false },
      { name: 'out-file', type: 'path', isRequired: false },
    ],
    commands: [
      {
        name: 'list',
        aliases: ['ls'],
        options: [
          { isPositional: true, isRequired: false, repeats: 'values' },
          { flags: ['-v'], takesValue: false },
        ],
      },
      { name: 'plot', options: [{ name: 'days', type: 'number', isRequired: true }] },
    ],
  });
});

test.each([
  ['parser.parse_args()', 'parser.parse_known_args()'],
  ['ArgumentParser()', 'ArgumentParser(parents=[base])'],
  ['common(p)\n', 'shared.extend(p)\n'],
  ['parser = build()', 'parser = extend(build())'],
  ['"--out-file"', 'f"--{name}"'],
  ['p = sub.add_parser("plot")', 'p = shared.plot_parser()'],
  ['nargs="*"', 'nargs=argparse.REMAINDER'],
  ['common(p)\n', 'for p in parsers:\n        p.add_argument("--x")\n'],
])('argparse is not complete with %j as %j', (before, after) => {
  expect(optionsOf(ARGPARSE.replace(before, after), 'a.py').isComplete).toBe(false);
});

const port = { name: 'port', isPositional: true, isRequired: true };
const days = { flags: ['-d', '--days'], takesValue: true, default: '2' };
const quiet = { name: 'quiet', takesValue: false };

test.each([
  [
    'a.py',
    true,
    [port, days, quiet],
    'import click\n@click.command()\n@click.argument("port")\n@click.option("-d", "--days", default=2)\n@click.option("--quiet", is_flag=True)\ndef main(port, days, quiet): pass',
  ],
  [
    'a.py',
    true,
    [port, days, quiet],
    'import typer\ndef main(port: str, days: Annotated[int, typer.Option("-d", "--days")] = 2, quiet: bool = False): pass\ntyper.run(main)',
  ],
  [
    'a.py',
    false,
    [port, { name: 'out.png', isRequired: false }],
    'import sys\nif len(sys.argv) < 2:\n  print("Usage: a.py <port> [out.png]")',
  ],
  ['a.py', false, [port, { type: 'number' }], 'import sys\nport = sys.argv[1]\ndays = int(sys.argv[2])'],
  [
    'a.ts',
    true,
    [{ ...days, flags: ['--days', '-d'] }, quiet],
    'import { parseArgs } from "node:util";\nconst options = { days: { type: "string", short: "d", default: "2" }, quiet: { type: "boolean" } } as const;\nparseArgs({ options });',
  ],
  [
    'a.js',
    true,
    [port, days, quiet],
    'const { program } = require("commander");\nprogram.argument("<port>").option("-d, --days <n>", "", "2").option("--quiet").parse();',
  ],
  [
    'a.js',
    false,
    [days, quiet],
    'require("yargs").option("d", { alias: "days", default: 2 }).options({ quiet: { type: "boolean" } }).argv',
  ],
  [
    'a.sh',
    true,
    [
      { flags: ['-d'], takesValue: true },
      { flags: ['-q'], takesValue: false },
    ],
    'while getopts "d:q" o; do :; done',
  ],
  [
    'a.sh',
    true,
    [{ name: 'days', takesValue: true }, quiet],
    'while [ $# -gt 0 ]; do case "$1" in -d|--days) d=$2; shift 2;; --quiet) shift;; *) exit 2;; esac; done',
  ],
  ['a.sh', false, [quiet], 'for a; do case "$a" in --quiet) q=1;; *) rest+=("$a");; esac; done'],
])('reads %s, case %#', (path, isComplete, options, text) => {
  expect(optionsOf(text, path)).toMatchObject({ isComplete, options });
});

test.each([
  [
    'a.py',
    'import click\n@click.group()\ndef cli(): pass\n@cli.command()\n@click.option("--days")\ndef plot_tides(days): pass',
  ],
  ['a.py', 'import typer\n@app.command()\ndef plot_tides(days: int = 1): pass\n@app.command()\ndef other(): pass'],
  [
    'a.js',
    'import { program } from "commander";\nconst plot = program.command("plot-tides");\nplot.option("--days <n>");',
  ],
  ['a.js', 'import yargs from "yargs";\nyargs().command("plot-tides", "", (y) => y.option("days", {}));'],
])('reads sub-commands in %s, case %#', (path, text) => {
  const { options, commands } = optionsOf(text, path);
  expect([options, commands[0]]).toMatchObject([[], { name: 'plot-tides', options: [{ flags: ['--days'] }] }]);
});

test('reads argparse whose statements are parted by semicolons', () => {
  const script = "import argparse; p = argparse.ArgumentParser(); p.add_argument('--port'); a = p.parse_args();\n";
  expect(optionsOf(script, 'a.py')).toMatchObject({ isComplete: true, options: [{ flags: ['--port'] }] });
});
