import { run } from './run';

await run({
  check: () => import('./check'),
  test: () => import('./test'),
  compare: () => import('./compare'),
  route: () => import('./route'),
  new: () => import('./new'),
  serve: () => import('./serve'),
  lsp: () => import('./lsp'),
  runner: () => import('./runner'),
});
