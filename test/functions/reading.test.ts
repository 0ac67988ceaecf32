import { expect, test } from 'vitest';
import { applyEdits } from '../../server/src/base/changes';
import { examplesOf } from '../../server/src/library/examples';
import { parametersOf } from '../../server/src/library/parameters';
import { sideEffectsOf } from '../../server/src/library/side-effects';
import { openWorkspace } from '../../server/src/library/workspace';
import { checkWorkspace } from '../../server/src/rules/check';
import { findings, memoryWorkspace, temporaryFolder, type Files } from '../support/library';

const TIDES = 'Finds high and low water for a port. Use when a sailor asks about tides. Not for weather.';
const NAMED = `name="find_tides", description="${TIDES}"`;
const registered = (args = NAMED, signature = '', body = '    return 1') =>
  `@registry.register(${args})\ndef run(${signature}):\n${body}\n`;

const names = (files: Files) => memoryWorkspace(files).skills.map(({ name }) => name);
const only = (text: string) => memoryWorkspace({ 'shop.py': text }).skills[0]!;
const problems = (text: string) =>
  findings({ 'shop.py': text })
    .filter(({ rule }) => rule !== 'no-examples')
    .map(({ rule, underlined }) => [rule, underlined]);

test.each([
  `@registry.register(${NAMED})`,
  `@registry.register("find_tides", description="${TIDES}")`,
  `@hub.register(${NAMED}, parameters_schema={})`,
  `@SkillRegistry.register("find_tides", "${TIDES}")`,
  `@skill_registry.register(description="${TIDES}")`,
  `hub = SkillRegistry()\n@hub.register(${NAMED})`,
  `@register_skill("find_tides")`,
  '@skill',
  `@cache\n@agent.skill(${NAMED})\n@retry(3)`,
])('finds %s', (decorator) => {
  const { name, description } = only(`${decorator}\nasync def find_tides():\n    """${TIDES}"""\n`);
  expect([name, description]).toEqual(['find_tides', TIDES]);
});

test.each([
  '@app.route("/skills", description="Lists skills")',
  '@click.command(name="skill", help="Runs a skill")',
  '@pytest.mark.skill(name="a", description="b")\n@pytest.fixture',
  '@show.register(int)',
  '@atexit.register',
  '@admin.register(Skill)',
  '@admin.action(description="Publish skills")',
  '@tool("search", description="Searches", args_schema=Query)',
  `@mcp.tool(${NAMED})`,
  '@skill.intent("Hello", description="Greets")',
  '@registry.register("resnet50")',
  '@registry.register(name="resnet50")',
  `@MODELS.register(${NAMED})`,
  `registry = MetricRegistry()\n@registry.register(${NAMED})`,
  `registry = Registry("encoders")\n@registry.register(${NAMED})`,
  `from vision.models import registry\n@registry.register(${NAMED})`,
  `from zoo import registry\n@registry.register(${NAMED})`,
])('passes over %s', (decorator) => {
  const text = `${decorator}\ndef run():\n    """Does a thing."""\n`;
  expect(names({ 'app.py': text, 'zoo.py': 'registry = BackboneRegistry()\n' })).toEqual([]);
});

test('passes over classes, inner functions, strings, tests, environments and the code of a skill', () => {
  const files = {
    'classes.py': `@registry.register(${NAMED})\nclass Tides:\n    pass\n`,
    'inner.py': `def install(registry):\n${registered().replace(/^/gm, '    ')}`,
    'manual.py': `'''\n${registered()}'''\n`,
    'test_shop.py': registered(),
    'env/pyvenv.cfg': '',
    'env/bin/shop.py': registered(),
    'skillwright.yaml': 'ignore: [old.py]',
    'old.py': registered(),
    'skills/tide-times/SKILL.md': `---\nname: tide-times\ndescription: ${TIDES}\n---\n`,
    'skills/tide-times/scripts/shop.py': registered(),
  };
  expect(names(files)).toEqual(['tide-times']);
});

test('takes parameters from the signature', () => {
  const signature = `port: str, days: int = 3, *, unit: Unit = "m", after: Optional[float] = None, tags: "list[str] | None" = None,
    depth: Annotated[int, Field(ge=1, description="In fathoms.")] = LIMIT, pair=(1, 2), when: date = today(), ctx=None`;
  const docstring = `    """Unused.\n\n    Args:\n        port (str): The port,\n            such as Dover.\n        days: How many.\n    """`;
  const text = `Unit = Literal["m", "ft"]\nLIMIT = 5\n${registered(NAMED, signature, docstring)}`;
  expect(parametersOf(only(text))?.schema).toEqual({
    type: 'object',
    properties: {
      port: { type: 'string', description: 'The port, such as Dover.' },
      days: { type: 'integer', description: 'How many.', default: 3 },
      unit: { type: 'string', enum: ['m', 'ft'], default: 'm' },
      after: { type: ['number', 'null'] },
      tags: { type: ['array', 'null'], items: { type: 'string' } },
      depth: { type: 'integer', minimum: 1, description: 'In fathoms.', default: 5 },
      pair: {},
      when: {},
    },
    required: ['port'],
    additionalProperties: false,
  });
});

test.each([
  ':param port: The port.\n    :returns: Tides.',
  'Parameters\n    ----------\n    port : str\n        The port.\n    days : int',
  '参数：\n        port：The port.',
])('reads a docstring with %j', (section) => {
  const text = `@skill\ndef run(port):\n    """Finds\n    tides.\n\n    ${section}\n    """\n`;
  for (const skill of [only(text), only(text.replaceAll('\n', '\r\n'))]) {
    expect(skill.description).toBe('Finds tides.');
    expect(parametersOf(skill)?.properties[0]?.schema).toEqual({ description: 'The port.' });
  }
});

test.each([
  ['', '{"type": "object", "properties": {"port": {"type": "string"}}, "required": ("port",)}'],
  ['', '{"port": {"type": "str", "required": True}}'],
  ['PORT = {"type": "string"}\nSCHEMA = {"properties": {"port": PORT}, "required": ["port"]}\n', 'SCHEMA'],
  ['class Query(BaseModel):\n    port: str = Field(...)\n', 'Query.model_json_schema()'],
])('reads the schema %s%s', (before, schema) => {
  const skill = only(before + registered(`${NAMED}, parameters_schema=${schema}`, 'parameters, context'));
  expect(parametersOf(skill)?.properties).toMatchObject([{ name: 'port', required: true, schema: { type: 'string' } }]);
});

test('a short form leaves it to the signature to say what is required', () => {
  const skill = only(registered(`${NAMED}, parameters={"port": {"type": "string"}, "days": {}}`, 'port, days=1'));
  expect(parametersOf(skill)?.schema.required).toEqual(['port']);
});

test('underlines each description and parameter where it is written', () => {
  const vague = '"A powerful, efficient tool "\n    "for everything 🚀"';
  const text = registered() + registered(`name="do_it", description=(${vague})`, 'port_name: str');
  expect(problems(registered())).toEqual([]);
  expect(problems(text)).toEqual(
    expect.arrayContaining([
      ['vague-description', expect.stringMatching(/powerful/)],
      ['missing-anti-example', vague],
      ['undescribed-parameter', 'port_name'],
    ]),
  );
  expect(problems(registered() + registered())).toEqual([['duplicate-name', '"find_tides"']]);
});

test('says what only a run could tell, and concludes nothing from it', () => {
  const text = `A = B\nB = A\n${registered('name="find_tides", description=f"Finds {x}", parameters_schema=A', 'port: A')}`;
  expect(problems(text)).toEqual([
    ['unread-registration', 'f"Finds {x}"'],
    ['unread-registration', 'A'],
  ]);
});

test('a syntax error is reported once, and hides no other skill', () => {
  const named = (name: string, body?: string) => registered(NAMED.replace('find_tides', name), '', body);
  const files = { 'shop.py': named('one') + named('two', '    return (1') + named('three') };
  expect(names(files)).toEqual(['one', 'three', 'two']);
  expect(findings(files, 'script-syntax')).toMatchObject([{ severity: 'error', underlined: '(' }]);
});

test.each([
  ['its decorator', registered(NAMED.replace(',', ''))],
  ['its signature', registered(NAMED, 'port port')],
  ['an earlier method', `class Tides:\n  def a(self)\n${registered().replace(/^(?=.)/gm, '  ')}`],
])('a skill is reported, and not lost, with a syntax error in %s', (_, text) => {
  expect(problems(text)).toEqual([['script-syntax', expect.any(String)]]);
  const skills = memoryWorkspace({ 'shop.py': text + registered('name="other", description="Other."') }).skills;
  expect(skills.map(({ name, isBroken }) => [name, isBroken])).toEqual([
    ['find_tides', true],
    ['other', false],
  ]);
  expect(names({ 'shop.py': text.replace('registry.register', 'MODELS.register') })).toEqual([]);
});

test.each([
  ['UTF-16', Buffer.from(`\ufeff${registered()}`, 'utf16le')],
  ['GBK', Buffer.from(`# \xb3\xb1\xcf\xab\n${registered()}`, 'latin1')],
  ['over 1 MB', registered() + '#\n'.repeat(600_000)],
])('a file that cannot be read (%s) is reported where it registers a skill', (_, content) => {
  const folder = temporaryFolder({ 'shop.py': content, 'other.py': Buffer.from('# \xb3\xb1', 'latin1') });
  expect(checkWorkspace(openWorkspace([folder]))).toMatchObject([
    { rule: 'unreadable-file', location: { path: `${folder}/shop.py` } },
  ]);
});

test.each([
  ['side_effects=True', 'writes'],
  ['side_effects=is_live()', 'writes'],
  ['requires_confirmation=True', 'writes'],
  ['requires_confirmation=False', 'unmarked'],
  ['side_effects=False', 'none'],
  ['**{"side_effects": True}', 'writes'],
  ['**{"timeout": 5}', 'unmarked'],
  ['**{**COMMON}', 'writes'],
  ['**options()', 'writes'],
  ['side_effects=False, **options()', 'none'],
])('%s is read as %s', (keyword, meaning) => {
  expect(sideEffectsOf(only(registered(`${NAMED}, ${keyword}`)))).toBe(meaning);
});

test('keywords are read from a constant that is unpacked, and any others are said to be unread', () => {
  const text = registered(`${NAMED}, **COMMON`);
  expect(only(`COMMON = {"version": "2.0.0"}\n${text}`).version).toBe('2.0.0');
  expect(problems(text)).toEqual([['unread-registration', '**COMMON']]);
});

test('a long number keeps every digit', () => {
  const schema = '{"type": "object", "properties": {"id": {"enum": [1234567890123456789]}}}';
  const { manifest } = only(registered(`${NAMED}, parameters_schema=${schema}`, 'id'));
  expect(manifest?.root?.value).toMatchObject({ parameters: { properties: { id: { enum: [1234567890123456789n] } } } });
});

test('a field that is computed is said to be left out', () => {
  expect(problems(registered(`${NAMED}, enabled=is_open(), timeout=None`))).toEqual([
    ['unread-registration', 'is_open()'],
  ]);
});

test('a quick fix is offered only where it leaves valid Python', () => {
  const words = 'Finds high and low water for a port. Use when a sailor asks about tides.';
  const fixed = (description: string) => {
    const text = registered(`name="read_tides", description=${description}`) + registered();
    const [finding] = findings({ 'shop.py': text }, 'missing-anti-example');
    return finding!.fixes!.map(
      ({ edits }) => memoryWorkspace({ 'shop.py': applyEdits(text, edits!) }).skills[1]!.description,
    );
  };
  expect(fixed(`'${words}'`)).toEqual([
    expect.stringMatching(/about tides\. Do not use for .* use find_tides instead\.$/),
  ]);
  expect(fixed(`"""${words}"""`)).toEqual([]);
});

test('examples that no function owns are reported once', () => {
  const files = {
    'shop.py': registered(),
    'fees.py': registered(NAMED.replace('find_tides', 'find_fees')),
    'examples/find_tides.yaml': '{question: When?, parameters: {}, result: 1}',
    'examples/tides.yaml': '{question: When?, parameters: {}, result: 1}',
  };
  expect(findings(files, 'unread-examples')).toMatchObject([{ file: 'examples/tides.yaml' }]);
});

test('each function has the examples of its name, and a package is one library', () => {
  const example = 'question: When is high water?';
  const workspace = memoryWorkspace({
    'app/__init__.py': '',
    'app/tides.py': registered(),
    'app/examples/find_tides.yaml': example,
    'app/examples/find_tides/more.yaml': example,
    'app/examples/find_tides_later.yaml': example,
    'app/port/__init__.py': '',
    'app/port/fees.py': registered(NAMED.replace('find_tides', 'find_fees')),
  });
  expect(workspace.skills.map((skill) => examplesOf(skill).map(({ id }) => id))).toEqual([
    [],
    ['examples/find_tides/more.yaml#0', 'examples/find_tides.yaml#0'],
  ]);
  expect(workspace.libraries).toHaveLength(1);
});
