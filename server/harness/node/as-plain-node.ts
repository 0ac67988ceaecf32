// Loaded first where the editor's own executable stands in for Node. Libraries such as commander and yargs take this
// version as the sign of a packaged app, and then misread a script's arguments.
const { electron: _electron, ...versions } = process.versions;
Object.defineProperty(process, 'versions', { value: versions });
