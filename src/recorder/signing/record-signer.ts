import { signedTextOfAcceptance, signedTextOfRecord, signedTextOfWaiver } from '../../core/gate/signatures.js';
import type { JsonObject } from '../../core/json/document.js';
import { type Plan, placeOfTask, type Task } from '../../core/plan/plan.js';
import type { SignerPolicy } from '../../core/signing/policy.js';
import type { TaskRecord } from '../../core/state/record.js';
import { withFields } from '../../core/state/record.js';
import { fail } from '../../core/text/errors.js';
import { capitalize, quoted } from '../../core/text/format.js';
import { type Message, msg, render } from '../../core/text/message.js';
import { loadSigners } from '../../workspace/documents.js';
import type { Project } from '../../workspace/project.js';
import { openSigner } from './ssh-keygen.js';

/** Signs records and waivers with the key of one call. The key is looked for only once a task needs it. */
export class RecordSigner {
  private signer: ReturnType<typeof openSigner> | undefined;

  constructor(
    private readonly project: Project,
    /** An absolute path, from `--key`. */
    private readonly key: string | undefined,
  ) {}

  /** Undefined if the task needs no signature, or one made for the time `at` would count. */
  async whyCannotSign({ signedBy }: Task, at = Date.now()): Promise<Message | undefined> {
    return signedBy && this.whyRefused({ patterns: signedBy, signers: loadSigners(this.project) }, at);
  }

  async whyRefused(policy: SignerPolicy, at = Date.now()): Promise<Message | undefined> {
    const signer = await this.open();
    return 'problem' in signer ? signer.problem : signer.whyNotAllowed(policy, at);
  }

  async requireKey(plan: Plan, task: Task, at?: number): Promise<void> {
    const why = await this.whyCannotSign(task, at);
    if (!why) return;
    const message = render(
      msg`Task ${quoted(task.id)} cannot be signed here: ${why}.${task.help === undefined ? [] : msg` ${task.help}`}`,
    );
    fail('PRECONDITION', message, placeOfTask(plan, task, 'signedBy'));
  }

  async requireKeyToWaive(plan: Plan, task: Task): Promise<void> {
    if (!plan.approvers) return this.requireKey(plan, task);
    const why = await this.whyRefused({
      key: 'approvers',
      patterns: plan.approvers,
      signers: loadSigners(this.project),
    });
    if (!why) return;
    const message = render(msg`Task ${quoted(task.id)} cannot be waived here: ${why}. Ask an approver to waive it.`);
    fail('PRECONDITION', message, plan.locate(['approvers']));
  }

  async signAcceptance(path: string, acceptance: JsonObject): Promise<JsonObject> {
    return { ...acceptance, signature: await this.sign(signedTextOfAcceptance(path, acceptance)) };
  }

  async signRecord(id: string, record: TaskRecord): Promise<TaskRecord> {
    const signature = await this.sign(signedTextOfRecord(id, record));
    return withFields(record, { run: { ...(record.stored.run as JsonObject), signature } });
  }

  async signWaiver(id: string, waiver: JsonObject): Promise<JsonObject> {
    return { ...waiver, signature: await this.sign(signedTextOfWaiver(id, waiver)) };
  }

  private async sign(text: string): Promise<string> {
    const signer = await this.open();
    return 'problem' in signer ? fail('PRECONDITION', `${capitalize(render(signer.problem))}.`) : signer.sign(text);
  }

  private open(): ReturnType<typeof openSigner> {
    this.signer ??= openSigner(this.project.repository, this.key);
    return this.signer;
  }
}
