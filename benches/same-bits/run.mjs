// Runs the scene in the wasm file that the argument names.
import { readFileSync } from "node:fs";

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]));
const isSame = instance.exports.math101_difference() === 0n;
console.log(isSame ? "wasm has the same bits" : "wasm has other bits");
process.exit(isSame ? 0 : 1);
