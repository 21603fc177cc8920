// Stands in for `sglang serve` and the router on real nodes. It proves that the addresses work:
// a rank reports only after it has met its head, and the router only after both roles answered.
import { existsSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";

const argv = process.argv.slice(2);
const { env } = process;
const valueOf = (flag) => (argv.includes(flag) ? argv[argv.indexOf(flag) + 1] : undefined);
const serve = (port) => createServer((_, response) => response.end(hostname())).listen(+port);
const ask = async (url) => (await fetch(url)).text();

const head = valueOf("--dist-init-addr");
const met = [];
if (head && valueOf("--node-rank") === "0") serve(head.split(":")[1]);
if (head)
  while (!met[0])
    await ask(`http://${head}`).then(
      (name) => met.push(name),
      () => sleep(100),
    );

// The router asks once: it must not have started before the roles had loaded.
if (valueOf("--prefill")) met.push(await ask(valueOf("--prefill")), await ask(valueOf("--decode")));
else if (valueOf("--disaggregation-mode")) await sleep(1000);

serve(valueOf("--port"));
const name = argv[0] === "sglang" ? hostname() : "router";
writeFileSync(`${env.RECORDS}/${name}.json`, JSON.stringify({ node: hostname(), argv, env, met }));

// The test makes a process fail by naming it in a file.
for (;;) {
  await sleep(100);
  if (existsSync(`${env.RECORDS}/../fail-${name}`)) process.exit(3);
}
