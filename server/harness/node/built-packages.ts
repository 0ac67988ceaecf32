// Loaded with `node --import` where the skill's packages were installed outside its folder.
import Module from 'node:module';

Module.register(new URL('built-packages-hook.mjs', import.meta.url));
