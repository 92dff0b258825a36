// Run a Python file under Pyodide, with the packages of the archive beside this script.
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide();
pyodide.unpackArchive(new Uint8Array(readFileSync(new URL("cassino.zip", import.meta.url))), "zip");
try {
  pyodide.runPython(readFileSync(process.argv[2], "utf8"));
} catch (error) {
  // Left to Node, it would be printed under all of Pyodide's source.
  console.error(error.message);
  process.exitCode = 1;
}
