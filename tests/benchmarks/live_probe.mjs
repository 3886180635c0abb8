// Times the live plugin's work before each step, from inside dsh, and a bare round trip of the same message.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync } from "node:fs";

export function apply(ctx, { echo: [program, ...args], output }) {
  const child = spawn(program, args);
  ctx.effect(() => () => child.kill());
  let before;
  let message;

  // The live plugin waits for its engine and so registers later, which puts it outside this listener.
  async function inside(_, next) {
    if (message) {
      const added = performance.now() - before;
      const start = performance.now();
      child.stdin.write(`${JSON.stringify(message.content)}\n`);
      await once(child.stdout, "data");
      appendFileSync(output, `${JSON.stringify({ added, roundTrip: performance.now() - start })}\n`);
    }
    return next();
  }
  ctx.on("agent/pre-step", inside, { prepend: true });

  function outside({ agent: { session } }, next) {
    message = session.eventAt(session.surface.nodes.at(-1)).data.message;
    before = performance.now();
    return next();
  }
  let isWrapped = false;
  ctx.on("agent/request", (_, next) => {
    if (!isWrapped) ctx.on("agent/pre-step", outside, { prepend: true });
    isWrapped = true;
    return next();
  });
}
