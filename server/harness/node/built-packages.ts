// Loaded with `node --import` where the skill's packages were installed outside its folder.
import { registerHooks } from './register-hooks';

registerHooks('built-packages-hook.mjs');
