// Bundles each widget, with its styles inside, and the site's scripts and styles.
// `scripts/bundle.py` passes the folder to write to, and the widgets' entry points as JSON.
import { readdir, readFile, writeFile } from "node:fs/promises";
import { build, transform } from "esbuild";

// The oldest browsers that we support. `js/shared/browsers.ts` turns older ones away.
const BROWSERS = ["safari16.4", "ios16.4", "chrome111", "firefox121"];

// Each selector starts with this mark, which `js/shared/root.ts` replaces with its widget's
// element. Spelling that element out would add a fifth to a bundle.
const SCOPE = "^";
const KEYFRAMES = /@keyframes[^{]+\{([^{}]+\{[^}]*\})*\}/g;

// esbuild does not lower light-dark(). Of these two variables, `family.css` leaves one empty and
// the other unset, so exactly one of the colours remains.
const COLOR = /((?:[^(),]|\([^()]*\))+)/.source;
const LIGHT_DARK = new RegExp(`light-dark\\(${COLOR},${COLOR}\\)`, "g");
const EITHER = "var(--lw-in-light,$1) var(--lw-in-dark,$2)";

async function widgetStyle(path) {
  const minified = async (css, target) =>
    (await transform(css, { loader: "css", minify: true, target, sourcefile: path })).code.trim();
  const source = (await minified(await readFile(path))).replace(LIGHT_DARK, EITHER);
  for (const text of ["light-dark(", SCOPE]) {
    if (source.includes(text)) throw new Error(`${path} has a "${text}" that cannot be built.`);
  }
  const frames = source.match(KEYFRAMES) ?? []; // these cannot be nested
  const nested = `.lw-scope{${source.replace(KEYFRAMES, "")}}${frames.join("")}`;
  return (await minified(nested, BROWSERS)).replaceAll(".lw-scope", SCOPE);
}

const cssAsText = {
  name: "css-as-text",
  setup(bundler) {
    bundler.onLoad({ filter: /\.css$/ }, async ({ path }) => ({
      contents: await widgetStyle(path),
      loader: "text",
    }));
  },
};

const [outdir, widgets] = process.argv.slice(2);
const GENERATED = "Generated from js/ by `make bundle`. Do not edit.";
const common = {
  outdir,
  bundle: true,
  minify: true,
  format: "esm",
  charset: "utf8",
  banner: { js: `// ${GENERATED}`, css: `/* ${GENERATED} */` },
};

/** List the npm packages inside a build, as JupyterLite lists its own. */
async function listLicences({ metafile }) {
  const inputs = Object.values(metafile.outputs).flatMap((output) => Object.keys(output.inputs));
  const folders = inputs.flatMap((path) => path.match(/.*node_modules\/(@[^/]+\/)?[^/]+/g) ?? []);
  const packages = [];
  for (const folder of [...new Set(folders)].sort()) {
    const { name, version, license } = JSON.parse(await readFile(`${folder}/package.json`));
    const file = (await readdir(folder)).find((each) => each.startsWith("LICENSE"));
    const extractedText = await readFile(`${folder}/${file}`, "utf8");
    packages.push({ name, versionInfo: version, licenseId: license, extractedText });
  }
  await writeFile(`${outdir}/licences.json`, JSON.stringify(packages));
}

await Promise.all([
  build({
    ...common,
    entryPoints: {
      ...JSON.parse(widgets),
      "code-editor": "js/coding/index.ts",
      guest: "js/hosting/page.ts",
      player: "js/player/index.ts",
      "front-worker": "js/site/worker.ts",
      "pyodide-loader": "js/site/loader.ts",
      "kernel-loader": "js/site/kernel.ts",
      precompile: "js/site/precompile.ts",
    },
    target: ["es2022", ...BROWSERS],
    external: ["node:*"],
    plugins: [cssAsText],
    metafile: true,
  }).then(listLicences),
  build({
    ...common,
    entryPoints: {
      "service-worker": "js/site/service-worker.ts",
      "notebook-page": "js/site/notebook-page.ts",
      "code-worker": "js/coding/worker.ts",
    },
    format: "iife",
    target: BROWSERS,
  }),
  // These two tell an older browser that it is too old, so it must be able to parse them.
  build({
    ...common,
    entryPoints: { widget: "js/shared/loader.ts", "front-page": "js/site/page.ts" },
    target: "es2017",
    supported: { "dynamic-import": true },
  }),
  build({ ...common, entryPoints: { "front-page": "js/site/styles/index.css" }, target: BROWSERS }),
]);
