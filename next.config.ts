import type { NextConfig } from 'next';

const config: NextConfig = {
  poweredByHeader: false,
  // Loading every route at start costs time and memory, mostly for routes that a session never uses.
  experimental: { preloadEntriesOnStart: false },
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
    'unpdf',
  ],
};

export default config;
