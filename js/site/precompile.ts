// Runs labwidget/site/precompile.py in Pyodide, under Node, while a site is built.
// Arguments: Pyodide's folder, and our wheel, which is in the working folder.
declare const process: {
  argv: string[];
  exit(code: number): never;
  on(event: string, listener: (error: Error) => void): void;
};

// Node would print the failing line, and Pyodide's one line is a megabyte long.
process.on("uncaughtException", (error) => {
  console.error(error.message);
  process.exit(1);
});

const node = (name: string) => import(`node:${name}`);
const [folder, wheel] = process.argv.slice(2);
const [{ pathToFileURL }, files] = await Promise.all([node("url"), node("fs")]);
const { loadPyodide } = await import(pathToFileURL(`${folder}/pyodide.mjs`).href);
const pyodide = await loadPyodide({ indexURL: `${folder}/` });
pyodide.FS.writeFile("/ours.whl", files.readFileSync(wheel));
pyodide.runPython(`
import sys
stdlib = next(path for path in sys.path if path.endswith(".zip"))
sys.path.append("/ours.whl")
from labwidget.site import precompile
precompile.write(stdlib, "/ours.whl", "/python.zip")
`);
files.writeFileSync("python.zip", pyodide.FS.readFile("/python.zip"));

export {};
