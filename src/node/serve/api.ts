import type { IncomingMessage, ServerResponse } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { ARCHIVE_LIMITS, unpackFiles } from '../../project/archive.js';
import { quote } from '../../project/describe-issue.js';
import { InputError } from '../../project/input-error.js';
import { PROJECT_LIMITS } from '../../project/limits.js';
import { SERVE_PATHS, type ServedChange } from '../../project/serve-api.js';
import type { ProjectSession } from './project-session.js';

export function send(
  response: ServerResponse,
  status: number,
  body?: string | Uint8Array,
  type = 'text/plain; charset=utf-8',
): void {
  response.writeHead(status, { 'Content-Type': type, 'Cache-Control': 'no-store' }).end(body);
}

const sendJson = (response: ServerResponse, value: object): void =>
  send(response, 200, JSON.stringify(value), 'application/json');

function readBody(request: IncomingMessage, limit: number): Promise<Uint8Array> {
  if (Number(request.headers['content-length']) <= limit) return buffer(request);
  throw new InputError(`An upload must state its length, which may be at most ${limit / 2 ** 20} MB`);
}

/** A page of another project gets no events, but stays connected so that it notices when its own is served again. */
function streamChanges(session: ProjectSession | undefined, response: ServerResponse): void {
  response.writeHead(200, { 'Content-Type': 'text/event-stream', 'Cache-Control': 'no-store' }).flushHeaders();
  const forward = (change: ServedChange): void => void response.write(`data: ${JSON.stringify(change)}\n\n`);
  session?.changes.on('change', forward);
  response.on('close', () => session?.changes.off('change', forward));
}

/** Answers the editor's ServeClient. False if the request is not one of its own. */
export async function answerApi(
  served: ProjectSession | undefined,
  url: URL,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<boolean> {
  const parameter = (name: string): string => url.searchParams.get(name) ?? '';
  if (!Object.values(SERVE_PATHS).includes(url.pathname)) return false;
  const session = served?.id === parameter('project') ? served : undefined;
  if (url.pathname === SERVE_PATHS.events) {
    streamChanges(session, response);
    return true;
  }
  if (!session) {
    const now = served ? `another project, ${served.path}` : 'no project';
    send(response, 404, `"pipewright serve" now has ${now}. Serve this tab's project again, or use Save as.`);
    return true;
  }
  switch (`${request.method} ${url.pathname}`) {
    case `GET ${SERVE_PATHS.project}`:
      sendJson(response, await session.load());
      return true;
    case `PUT ${SERVE_PATHS.project}`: {
      const text = new TextDecoder().decode(await readBody(request, PROJECT_LIMITS.bytes));
      sendJson(response, { revision: await session.save(text, parameter('revision')) });
      return true;
    }
    case `GET ${SERVE_PATHS.file}`: {
      const { isOwn, bytes } = await session.readFile(parameter('path'));
      // Browsers log a 404 as an error, which a missing texture is not.
      if (isOwn) send(response, bytes ? 200 : 204, bytes, 'application/octet-stream');
      else send(response, 404, `${quote(parameter('path'))} is not a level file of this project`);
      return true;
    }
    case `POST ${SERVE_PATHS.level}`: {
      const files = unpackFiles(await readBody(request, ARCHIVE_LIMITS.bytes), parameter('name'));
      sendJson(response, { file: await session.addLevel(parameter('name'), files, parameter('replaces')) });
      return true;
    }
    default:
      return false;
  }
}
