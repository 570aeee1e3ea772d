import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { packageRoot, runStep } from '../bin/project.mjs';
import { aptInstall, canUseApt, onPath } from './system.mjs';

export const BROWSER_ARGS = ['--disable-gpu', '--disable-quic'];

const PROGRAMS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'microsoft-edge'];
const PLACES = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  join(process.env.PROGRAMFILES ?? '', 'Google/Chrome/Application/chrome.exe'),
  join(process.env['PROGRAMFILES(X86)'] ?? '', 'Microsoft/Edge/Application/msedge.exe'),
];

/**
 * `CHROME_PATH`, else Playwright's own Chromium, else one that is installed.
 * @returns {string | undefined}
 */
export function findBrowser() {
  // Not imported, because this file is loaded before any package is installed.
  const { chromium } = createRequire(import.meta.url)('@playwright/test');
  const candidates = [process.env.CHROME_PATH, chromium.executablePath(), ...PROGRAMS.map(onPath), ...PLACES];
  return candidates.find((path) => path && existsSync(path));
}

/** @returns {Promise<void>} */
export async function installBrowser() {
  if (findBrowser()) return;
  try {
    // Ubuntu has no such package of its own: its Chromium is a snap.
    if (canUseApt() && !existsSync('/etc/lsb-release')) return await aptInstall(['chromium', 'fonts-noto-cjk']);
    console.error('Installing Chromium…');
    const cli = join('node_modules', '@playwright', 'test', 'cli.js');
    const flags = canUseApt() ? ['--with-deps'] : [];
    await runStep('Installing Chromium', [process.execPath, cli, 'install', ...flags, 'chromium'], packageRoot);
  } catch (error) {
    const command = onPath('apt-get') ? 'sudo apt-get install chromium' : 'npx playwright install chromium';
    throw new Error(`${/** @type {Error} */ (error).message}\n\nThe tests need Chromium or Chrome. Run: ${command}`);
  }
}
