// Loads Pyodide from any static server, even one that does not know .mjs or .wasm files.
// The front page and the notebooks' kernel both import this in place of Pyodide's own entry.

const streaming = WebAssembly.instantiateStreaming;
WebAssembly.instantiateStreaming = async (source, imports) => {
  const response = await source;
  const headers = { "Content-Type": "application/wasm" };
  const typed = response.headers.get("Content-Type") === headers["Content-Type"];
  return streaming(typed ? response : new Response(response.body, { headers }), imports);
};

const beside = (name: string) => import(new URL(name, import.meta.url).href);
const parts = await Promise.all([beside("pyodide.js"), beside("pyodide.asm.js")]);

export function loadPyodide(options: object): Promise<unknown> {
  const [entry, engine] = parts;
  return entry.loadPyodide({ ...options, createPyodideModule: engine.default });
}
