// Guards functions and `fetch` through `onceward serve`, on Node.js 20 or later. See docs/how-to/other-languages.md.
import { AsyncLocalStorage } from "node:async_hooks";
import { randomBytes, randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";

type Json = string | number | boolean | null | undefined | Json[] | { [name: string]: Json };
type Problem = { code: string; effect: "none" | "done" | "unknown"; message: string; again?: string };
type Job = { id: string; kind: "run" | "probe"; result_limit: number };

const { PROXY_URL = "http://127.0.0.1:8470", CALLER_TOKEN = "" } = process.env;
const program = randomBytes(8).toString("hex");
const names = new AsyncLocalStorage<{ workflow: string; run: string }>();

export class Refusal extends Error {
  readonly problem: Problem;
  constructor(problem: Problem) { super(problem.message); this.problem = problem; }
}

/** Names the calls that `work` makes. Put it around the agent's whole run, and not around each tool. */
export function workflow<Result>(name: string, work: () => Result): Result {
  const workflow = Buffer.from(name).toString("latin1"); // `fetch` sends each character as one byte.
  return names.getStore()?.workflow === workflow ? work() : names.run({ workflow, run: randomUUID() }, work);
}

/** Fetches a path of the proxy. A redirect is not followed, since it could take the token elsewhere. */
export async function guardedFetch(path: `/${string}`, options: RequestInit = {}): Promise<Response> {
  const headers = new Headers(options.headers), own = { ...names.getStore(), token: CALLER_TOKEN };
  for (const [name, value] of Object.entries(own)) headers.set(`Onceward-${name}`, value);
  const answer = await fetch(PROXY_URL + path, { ...options, headers, redirect: "manual" });
  if (answer.headers.has("Onceward-Refusal")) throw new Refusal((await answer.json()) as Problem);
  return answer;
}

/** Returns `work`, guarded: a retry gets the first call's result, and does not run it. */
export function once<Args extends Record<string, Json>, Result extends Json | void>(
  name: string, work: (args: Args) => Result | Promise<Result>,
): (args: Args) => Promise<Result> {
  return async (args) => {
    const answer = await post(`functions/${encodeURIComponent(name)}?program=${program}`, JSON.stringify(args));
    if (answer.status === 200) return (await answer.json()) as Result;
    const job = (await answer.json()) as Job, jobs = JSON.stringify({ jobs: [job.id] });
    const heartbeats = setInterval(() => post("jobs/heartbeat", jobs, 5_000).catch(() => {}), 500);
    try {
      if (job.kind !== "run") throw new Error(`An earlier call of ${name} may have acted, and needs a probe.`);
      const result = await work(args);
      await report(job, "succeeded", result ?? null);
      return result;
    } catch (error) {
      await report(job, "unknown", { error: String(error) });
      throw error;
    } finally {
      clearInterval(heartbeats);
    }
  };
}

/** Tries for 30 s and never throws: the function has run, so its caller must get the outcome. */
async function report(job: Job, outcome: "succeeded" | "unknown", value: Json): Promise<void> {
  let body = ""; // An empty report says that the result cannot be stored.
  try { body = JSON.stringify(value); } catch {}
  if (Buffer.byteLength(body) > job.result_limit) body = "";
  for (const endsAt = performance.now() + 30_000; performance.now() < endsAt; await sleep(500)) {
    if (await post(`jobs/${job.id}/${outcome}`, body, 5_000).catch(() => false)) return;
  }
  console.error(`The outcome of job ${job.id} was not recorded, so its call will become unknown.`);
}

async function post(path: string, body: string, timeoutMs?: number): Promise<Response> {
  const signal = timeoutMs ? AbortSignal.timeout(timeoutMs) : null;
  const answer = await guardedFetch(`/_onceward/v1/${path}`, { method: "POST", body, signal });
  const isOurs = answer.headers.has("Onceward-Operation") || answer.status === 204;
  if (!isOurs) throw new Error(`${PROXY_URL} answered ${answer.status}, which is not from Onceward.`);
  return answer;
}
