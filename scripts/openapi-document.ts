// The API reference, made from the schemas that the routes themselves validate with.
import { z } from 'zod';
import { manifest } from '../bin/project.mjs';
import { StoredEvent } from '../lib/core/events';
import { type FoundRoute, findRoutes } from './routes';

const SEGMENT = /\[(?:\.{3})?(\w+)\]/g;
const CATCH_ALL = '/api/[...unknown]';
const Refusal = z.object({ error: z.object({ code: z.string(), message: z.string() }) });

type Schema = z.core.JSONSchema.BaseSchema;

export async function apiReference(): Promise<{ document: object; table: string }> {
  const routes = (await findRoutes()).filter(({ path }) => path !== CATCH_ALL);
  const paths: Record<string, Record<string, object>> = {};
  for (const route of routes) (paths[template(route)] ??= {})[route.method.toLowerCase()] = operation(route);
  const document = {
    openapi: '3.1.0',
    info: { title: 'Reins', version: manifest.version, license: { name: 'MIT', identifier: 'MIT' } },
    servers: [{ url: 'http://localhost:3000' }],
    security: [{ token: [] }],
    paths,
    components: {
      securitySchemes: { token: { type: 'http', scheme: 'bearer', description: 'The file REINS_HOME/token holds it' } },
      responses: { Refusal: { description: 'The message says what to do', content: json(Refusal, 'output') } },
      schemas: { StoredEvent: jsonSchema(StoredEvent, 'output', false) },
    },
  };
  const rows = routes.map(
    (route) => `| \`${route.method} ${template(route)}\` | ${route.handler.spec.summary.replaceAll('|', '\\|')} |`,
  );
  return { document, table: ['| Call | Does |', '|---|---|', ...rows].join('\n') };
}

const template = ({ path }: FoundRoute): string => path.replace(SEGMENT, '{$1}');

function operation({ method, path, handler: { spec } }: FoundRoute): object {
  const query = spec.query && jsonSchema(spec.query, 'input');
  const inPath = [...path.matchAll(SEGMENT)].map(([, name]) => ({
    name,
    in: 'path',
    required: true,
    schema: { type: 'string' },
  }));
  const inQuery = Object.entries(query?.properties ?? {}).map(([name, schema]) => ({
    name,
    in: 'query',
    required: query?.required?.includes(name) ?? false,
    schema,
  }));
  const words = path.replaceAll('[', 'by/').match(/\w+/g)?.slice(1) ?? [];
  const content = spec.produces ? { [spec.produces]: {} } : json(spec.answer ?? z.looseObject({}), 'output');
  return {
    operationId: method.toLowerCase() + words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join(''),
    summary: spec.summary,
    tags: words.slice(0, 1),
    security: spec.open ? [] : undefined,
    parameters: [...inPath, ...inQuery],
    requestBody: spec.body && { required: !spec.body.safeParse({}).success, content: json(spec.body, 'input') },
    responses: { 200: { description: 'Done', content }, default: { $ref: '#/components/responses/Refusal' } },
  };
}

function json(schema: z.ZodType, io: 'input' | 'output'): object {
  return { 'application/json': { schema: jsonSchema(schema, io) } };
}

/** The events' schema is long, so with `linkEvents` it is named and not repeated. */
function jsonSchema(schema: z.ZodType, io: 'input' | 'output', linkEvents = true): Schema {
  const { $schema: _dialect, ...converted } = z.toJSONSchema(schema, {
    io,
    unrepresentable: 'any',
    cycles: 'throw',
    override({ zodSchema, jsonSchema }) {
      if (!linkEvents || zodSchema !== StoredEvent) return;
      delete jsonSchema.oneOf;
      jsonSchema.$ref = '#/components/schemas/StoredEvent';
    },
  });
  return converted;
}
