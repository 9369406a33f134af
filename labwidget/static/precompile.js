// Generated from js/ by `make bundle`. Do not edit.
process.on("uncaughtException",e=>{console.error(e.message),process.exit(1)});var i=e=>import(`node:${e}`),[r,s]=process.argv.slice(2),[{pathToFileURL:n},t]=await Promise.all([i("url"),i("fs")]),{loadPyodide:p}=await import(n(`${r}/pyodide.mjs`).href),o=await p({indexURL:`${r}/`});o.FS.writeFile("/ours.whl",t.readFileSync(s));o.runPython(`
import sys
stdlib = next(path for path in sys.path if path.endswith(".zip"))
sys.path.append("/ours.whl")
from labwidget.site import precompile
precompile.write(stdlib, "/ours.whl", "/python.zip")
`);t.writeFileSync("python.zip",o.FS.readFile("/python.zip"));
