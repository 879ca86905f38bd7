// node agent.js SCENARIO WORKFLOW UPSTREAM. It prints each call's result, refusal or error, as one JSON list.
// The function's effect is a POST straight to the upstream, at the path /WORKFLOW.
import { guardedFetch, once, Refusal, workflow } from "./once.js";

const [scenario, name, upstream] = process.argv.slice(2);
const path = encodeURIComponent(name);

const send = once("send mail", async (mail: { to: string }) => {
  const answer = await fetch(`${upstream}/${path}`, { method: "POST", body: mail.to });
  if (!answer.ok) throw new RangeError(`The mail server answered ${answer.status}.`);
  const receipt = await answer.json();
  return (receipt.circular ? Object.assign(receipt, { self: receipt }) : receipt) as { n: number };
});

const mail = async (to = "a@example.com") => (await send({ to })).n;
const order = async () => (await guardedFetch(`/${path}`, { method: "POST", body: "{}" })).status;

async function outcome(call: () => Promise<unknown>): Promise<unknown> {
  try {
    return await call();
  } catch (error) {
    return error instanceof Refusal ? `${error.problem.code}, ${error.problem.effect}` : String(error);
  }
}

const twice = (call: () => Promise<unknown>) => async () => [await outcome(call), await outcome(call)];

const scenarios: Record<string, () => Promise<unknown[]>> = {
  once: () => workflow(name, async () => [await outcome(mail)]),
  twice: () => workflow(name, twice(mail)),
  fetch: () => workflow(name, twice(order)),
  unnamed: async () => [await outcome(mail), await outcome(order)],
  together: () => {
    const inWorkflow = (each: string) => workflow(each, () => [mail("a"), mail("a"), mail("b")]);
    return Promise.all([name, `${name} żółć`].flatMap(inWorkflow));
  },
  nested: () =>
    workflow(name, async () => [await mail("a"), await mail("b"), await workflow(name, () => outcome(() => mail("a")))]),
};

console.log(JSON.stringify(await scenarios[scenario]()));

export function onlyTypeChecked() {
  // @ts-expect-error The guarded function keeps the types of its arguments.
  send({ to: 1 });
  // @ts-expect-error JSON would write every Set as {}, and so make different calls look the same.
  once("invite", (args: { people: Set<string> }) => args.people.size);
  // @ts-expect-error A replay would give a string.
  once("now", () => new Date());
  once("nothing", async () => {});
}
