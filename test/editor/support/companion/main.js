// The editor calls `run` inside its extension host. host.spec.ts writes task.json and suite.js beside this file.
const { mochaPath, pattern, timeout, report } = require('./task.json');
const Mocha = require(mochaPath);

exports.run = () => {
  const mocha = new Mocha({ timeout, reporter: 'json', reporterOption: { output: report } });
  mocha.grep(new RegExp(pattern)).addFile(require.resolve('./suite.js'));
  return new Promise((resolve) => mocha.run(() => resolve()));
};
