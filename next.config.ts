import { realpathSync } from 'node:fs';
import { dirname, relative } from 'node:path';
import type { NextConfig } from 'next';

/** Turbopack reads nothing outside its root, and an installed copy's `node_modules` is a link to another folder. */
function folderHolding(path: string, folder: string = process.cwd()): string {
  return relative(folder, path).startsWith('..') ? folderHolding(path, dirname(folder)) : folder;
}

const config: NextConfig = {
  poweredByHeader: false,
  turbopack: { root: folderHolding(realpathSync('node_modules')) },
  experimental: {
    // Loading every route at start costs time and memory, mostly for routes that a session never uses.
    preloadEntriesOnStart: false,
    // A user's first start is spent compiling. `npm run dev` has the maps.
    turbopackSourceMaps: process.env.NODE_ENV !== 'production',
  },
  images: { unoptimized: true },
  // `npm run typecheck` does this, and a user's first start need not wait for it.
  typescript: { ignoreBuildErrors: true },
  // Native, or large and loaded only when a tool needs them.
  serverExternalPackages: [
    '@anthropic-ai/sandbox-runtime',
    '@duckdb/node-api',
    '@e965/xlsx',
    '@libsql/client',
    '@modelcontextprotocol/sdk',
    '@prisma/adapter-libsql',
    '@vscode/ripgrep',
    'docx',
    'jiti',
    'mammoth',
    'nodemailer',
    'pptxgenjs',
    'tinypool',
    'undici',
    'unpdf',
  ],
};

export default config;
