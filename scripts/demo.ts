import { runEach } from "./run-each.ts";

console.log("This is the real Pi, in a scratch home, talking to a scripted model on this machine.");
console.log("No API key is used, and your own files are not touched.");
runEach(["scripts/demo/*.ts"]);
