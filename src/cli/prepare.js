/**
 * Builds the package when npm installs it from a checkout or a git URL. For a global install from git, npm passes
 * "global" on to the step that should fetch the build tools. That step then fetches none, and leaves a link to its
 * temporary clone where the package is about to be unpacked.
 */
import { execSync } from 'node:child_process';
import { chmodSync, existsSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { basename, join } from 'node:path';

const run = (command) => execSync(command, { stdio: 'inherit' });
const isGlobalFromGit =
  process.env.npm_config_global === 'true' && basename(process.cwd()).startsWith('git-clone');

if (!existsSync('node_modules/vite')) run('npm ci --global=false --prefix . --include=dev --ignore-scripts');
run('npm run --silent build');
chmodSync('.cli/larder.js', 0o755);
// npm prepares a git dependency twice, and sets this the first time, when it still needs the link.
if (isGlobalFromGit && !process.env._PACOTE_NO_PREPARE_) replaceLinkToClone();

function replaceLinkToClone() {
  const installed = join(String(execSync('npm root --global')).trim(), 'larder');
  if (!existsSync(installed) || realpathSync(installed) !== realpathSync('.')) return;
  unlinkSync(installed);
  mkdirSync(installed);
}
