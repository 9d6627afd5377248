// Runs the WebAssembly build of this crate, and fails unless it passed on simd128.
import { readFileSync } from "node:fs";

let output = "";
const host = {
  put_byte: (byte) => (output += String.fromCharCode(byte)),
  halt: () => {
    throw new Error(output);
  },
};
const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]), { host });
instance.exports.check();
process.stdout.write(output);
process.exitCode = output === "simd128 passed\n" ? 0 : 1;
