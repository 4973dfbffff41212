// node compile.mjs PYODIDE PACKAGES
// Puts bytecode in place of the modules that the page imports at its start, which spares every
// reader their compiling. Only Pyodide's own Python can write bytecode that it will load.
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [runtime, packages] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")));
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/packages", packages);
pyodide.runPython(`
import sys
from pathlib import Path

sys.path.append("/packages")
sys.dont_write_bytecode = False
import cattrs.preconf.json, numpy.typing, sympy

for compiled in list(Path("/packages").rglob("__pycache__/*.pyc")):
    module = compiled.parents[1] / compiled.name.partition(".")[0]
    compiled.rename(module.with_suffix(".pyc"))
    module.with_suffix(".py").unlink()
`);
