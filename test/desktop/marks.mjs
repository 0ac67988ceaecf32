// Electron acts as Node only with this variable, so a process without it stands for the real Node.
if (process.env.ELECTRON_RUN_AS_NODE)
  Object.defineProperty(process.versions, 'electron', { value: '37.3.1', enumerable: true });
