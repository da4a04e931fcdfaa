import * as z from 'zod/mini';
import { ApiError } from './api-error.js';
import type { Client } from './client.js';

export const commentSchema = z.object({
  id: z.number(),
  body: z.nullish(z.string()),
  user: z.nullish(z.object({ login: z.string(), type: z.optional(z.string()) })),
});
type Comment = z.output<typeof commentSchema>;

const WORKFLOW_BOT = 'github-actions[bot]';
const viewerSchema = z.object({ data: z.object({ viewer: z.object({ login: z.string() }) }) });

interface Identity {
  login: string;
  /** Set if the login is only a guess. It tells which other comments might be ours. */
  mightBe?: (comment: Comment) => boolean;
}

/** Anyone can paste our marker, so a comment is ours only if this token's account also wrote it. */
export class Authorship {
  private identity: Promise<Identity> | undefined;

  constructor(private readonly client: Client) {}

  async ours<T extends Comment>(comments: readonly T[], marker: string): Promise<T[]> {
    const marked = comments.filter(({ body, user }) => user && body?.startsWith(marker));
    if (marked.length === 0) return [];
    this.identity ??= this.identify();
    const { login, mightBe } = await this.identity;
    const own = marked.filter(
      ({ user }) => user?.login === login || (user?.type === 'Bot' && user.login === `${login}[bot]`),
    );
    if (own.length === 0 && mightBe && marked.some(mightBe)) {
      throw new ApiError(
        'refused',
        'GitHub did not say whose token this is, and a new comment might repeat an earlier one',
      );
    }
    return own;
  }

  private async identify(): Promise<Identity> {
    const permission = 'pull-requests: write';
    try {
      const call = {
        route: `POST ${this.client.settings.graphqlUrl}`,
        permission,
        parameters: { query: '{ viewer { login } }' },
      };
      return (await this.client.get(call, viewerSchema)).data.viewer;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
    }
    try {
      return await this.client.get({ route: 'GET /user', permission }, z.object({ login: z.string() }));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      // Only the tokens of workflows and Apps are refused here.
      return { login: WORKFLOW_BOT, mightBe: ({ user }) => error.kind !== 'refused' || user?.type === 'Bot' };
    }
  }
}

/** GitHub may trim a body, and its editor saves CRLF. */
export function hasText({ body }: Comment, text: string): boolean {
  return body?.replaceAll('\r\n', '\n').trim() === text.trim();
}
