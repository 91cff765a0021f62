/** The two steps of the build that need Pyodide: `node run.js compile|rehearse WORK ...`. */

import { readFile, writeFile } from "node:fs/promises";
import { loadPyodide } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { startPyodide } from "../worker/pyodide.js";

const [step, work, ...rest] = process.argv.slice(2);
const source = (name) => readFile(new URL(name, import.meta.url), "utf8");

async function compile(libraries) {
  // Without docstrings, asserts and tracebacks' columns, and the same bytes each time.
  const env = { PYTHONOPTIMIZE: "2", PYTHONNODEBUGRANGES: "1", PYTHONHASHSEED: "0" };
  const pyodide = await loadPyodide({ env });
  pyodide.mountNodeFS("/libraries", libraries);
  pyodide.mountNodeFS("/app", `${work}/app`);
  pyodide.mountNodeFS("/out", `${work}/out`);
  pyodide.runPython(await source("compiling.py"));
}

async function rehearse(...pages) {
  const read = async (name) => new Uint8Array(await readFile(`${work}/${name}.pack`)).buffer;
  const inNode = { indexURL: undefined }; // it must be a real folder here
  const pyodide = await startPyodide({ loadPyodide, createPyodideModule }, read, inNode);
  pyodide.runPython(await source("rehearsal.py"));
  await writeFile(`${work}/needed.json`, pyodide.globals.get("rehearse")(pyodide.toPy(pages)));
}

// Or else Node prints the line at fault, which is all of Pyodide.
process.on("uncaughtException", (error) => {
  console.error(error.message ?? error);
  process.exit(1);
});
await { compile, rehearse }[step](...rest);
