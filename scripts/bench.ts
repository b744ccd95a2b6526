import { availableParallelism, cpus } from "node:os";
import { runEach } from "./run-each.ts";

console.log(`${cpus()[0]?.model}, ${availableParallelism()} cores, Node ${process.version}`);
runEach(["packages/*/bench/*.bench.ts", "scripts/bench/*.bench.ts"], (script) => console.log(`\n${script}`));
