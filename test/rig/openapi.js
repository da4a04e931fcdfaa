import { readFileSync } from 'node:fs';
import Ajv from 'ajv';

const { operations } = JSON.parse(readFileSync(new URL('../fixtures/github-openapi/operations.json', import.meta.url)));
const [forBodies, forUrls] = [false, true].map(
  (coerceTypes) => new Ajv({ strict: false, validateFormats: false, coerceTypes }),
);

const routes = operations.map(({ operationId, method, path, parameters, body }) => ({
  operationId,
  method,
  pattern: new RegExp(`^${path.replaceAll('.', '\\.').replace(/\{(\w+)\}/g, '(?<$1>[^/]+)')}$`),
  checkParameters: forUrls.compile({
    type: 'object',
    properties: Object.fromEntries(parameters.map(({ name, schema }) => [name, schema])),
    required: parameters.filter(({ required }) => required).map(({ name }) => name),
    additionalProperties: false,
  }),
  // GitHub ignores an unknown field, so a misspelled one would go unnoticed there.
  checkBody: forBodies.compile(body ? { ...body, additionalProperties: false } : { type: 'null' }),
}));

/** Names the operation and its parameters. Throws unless GitHub's own description allows the request. */
export function identifyRequest(method, path, query, body) {
  const route = routes.find((one) => one.method === method && one.pattern.test(path));
  if (!route) throw new Error(`${method} ${path} is not in the description`);
  const inPath = Object.entries(route.pattern.exec(path).groups ?? {}).map(([name, text]) => [
    name,
    decodeURIComponent(text),
  ]);
  const parameters = Object.fromEntries([...inPath, ...query]);
  for (const [check, value] of [
    [route.checkParameters, parameters],
    [route.checkBody, body],
  ]) {
    if (!check(value)) throw new Error(`${route.operationId}: ${JSON.stringify(check.errors)}`);
  }
  return { operation: route.operationId, parameters };
}
