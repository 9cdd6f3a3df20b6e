// Runs the module that wasm.rs builds, and fails unless it gives the digest of the native build.
// Usage: node wasm.mjs MODULE.wasm
import { readFileSync } from "node:fs";

const module = new WebAssembly.Module(readFileSync(process.argv[2]));

// Dependencies import JavaScript's clock and random numbers. A pure step must call none of them.
const imports = {};
for (const { module: from, name } of WebAssembly.Module.imports(module)) {
  (imports[from] ??= {})[name] = () => {
    throw new Error(`the replay called ${from}.${name}`);
  };
}

const digest = new WebAssembly.Instance(module, imports).exports.replay_digest();
const found = BigInt.asUintN(64, digest).toString(16).padStart(16, "0");
const native = readFileSync(new URL("digest.txt", import.meta.url), "utf8").trim();
console.log(`WebAssembly's digest is ${found}, and the native one is ${native}`);
process.exitCode = found === native ? 0 : 1;
