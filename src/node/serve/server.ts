import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import sirv from 'sirv';
import { InputError } from '../../project/input-error.js';
import { SERVE_META_NAME } from '../../project/serve-api.js';
import { errorCode, readFileIfThere } from '../files.js';
import { answerApi, send } from './api.js';
import { ProjectSession } from './project-session.js';

const LOOPBACK = '127.0.0.1';

const SAFETY_HEADERS = new Map([
  ['Content-Security-Policy', "frame-ancestors 'none'"],
  ['Cross-Origin-Resource-Policy', 'same-origin'],
  ['X-Content-Type-Options', 'nosniff'],
]);

export interface ServeOptions {
  /** The built editor. */
  editorFolder: string;
  /** Without one, the editor keeps its work in the browser. */
  projectPath?: string;
  /** 0 takes any free port. */
  port: number;
}

export interface RunningServer {
  url: string;
  close(): Promise<void>;
}

/** Any web page can send requests to this machine, under its own name or one that it points here. */
function isOwnRequest({ headers }: IncomingMessage, isPage: boolean): boolean {
  const { host = '', origin, 'sec-fetch-site': site = 'none' } = headers;
  if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/i.test(host)) return false;
  if (origin !== undefined && origin !== `http://${host}`) return false;
  // A link from elsewhere may open the editor, but nothing else.
  return isPage || site === 'none' || site === 'same-origin';
}

async function readPage(editorFolder: string, projectId?: string): Promise<string> {
  const bytes = await readFileIfThere(join(editorFolder, 'index.html'));
  if (!bytes) throw new InputError(`The editor is not built in ${editorFolder}; run "npm run build"`);
  const page = new TextDecoder().decode(bytes);
  return projectId
    ? page.replace(/<head(\s[^>]*)?>/i, `$&<meta name="${SERVE_META_NAME}" content="${projectId}">`)
    : page;
}

function sendFailure(response: ServerResponse, error: unknown): void {
  if (response.headersSent || response.destroyed) response.destroy();
  else if (error instanceof InputError) send(response, 400, error.message);
  else {
    console.error(error);
    send(response, 500, 'The server failed; its terminal says why');
  }
}

/** Serves the editor, and one project for it to edit, to this machine alone. */
export async function startServer({ editorFolder, projectPath, port }: ServeOptions): Promise<RunningServer> {
  await readPage(editorFolder);
  const session = projectPath === undefined ? undefined : await ProjectSession.open(projectPath);
  const serveEditorFile = sirv(editorFolder, { dev: true, etag: true });

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    response.setHeaders(SAFETY_HEADERS);
    const url = URL.parse(request.url ?? '', `http://${LOOPBACK}`);
    const isRead = request.method === 'GET' || request.method === 'HEAD';
    const isPage = isRead && (url?.pathname === '/' || url?.pathname === '/index.html');
    if (!url || !isOwnRequest(request, isPage))
      return send(response, 403, 'Only the editor on this machine is answered');
    if (isPage) return send(response, 200, await readPage(editorFolder, session?.id), 'text/html; charset=utf-8');
    if (await answerApi(session, url, request, response)) return;
    if (isRead) serveEditorFile(request, response, () => send(response, 404, 'Not found'));
    else send(response, 405, 'Not allowed');
  }

  const server = createServer(
    (request, response) => void answer(request, response).catch((error) => sendFailure(response, error)),
  );
  try {
    await once(server.listen(port, LOOPBACK), 'listening');
  } catch (error) {
    session?.close();
    const cause = errorCode(error) === 'EADDRINUSE' ? 'is in use' : `cannot be opened (${errorCode(error)})`;
    throw new InputError(`Port ${port} ${cause}; choose another with --port`);
  }
  return {
    url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`,
    async close() {
      session?.close();
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
