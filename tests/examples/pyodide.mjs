// Runs the Python on standard input under Pyodide, with the example's packages and the checkout's own source.

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { loadPyodide } from "../../examples/browser/node_modules/pyodide/pyodide.mjs";

const inCheckout = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

const pyodide = await loadPyodide({ env: { PYTHONPATH: "/src:/packages" } });
const packages = new Uint8Array(readFileSync(inCheckout("examples/browser/packages.zip")));
pyodide.unpackArchive(packages, "zip", { extractDir: "/packages" });
pyodide.mountNodeFS("/src", inCheckout("src"));
try {
  pyodide.runPython(`import importlib; importlib.invalidate_caches()\n${readFileSync(0, "utf8")}`);
} catch (error) {
  console.error(error.message); // node would print a megabyte of Pyodide's source before it
  process.exitCode = 1;
}
