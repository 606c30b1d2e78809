// Runs the engine under Node: node rehearse.js TOOLS TREE OUT
// TREE is Python's file system. It writes the files that the service makes and the icons into OUT, and prints, by pack,
// the files that the pack's calls are the first to open.

import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { pathToFileURL } from "node:url";
import { startPython, write } from "../engine/python.js";

const [tools, tree, out] = process.argv.slice(2);
const installed = (path) => join(tools, "node_modules", path);
const json = (path) => JSON.parse(readFileSync(path, "utf8"));

function save(name, content) {
  mkdirSync(dirname(join(out, name)), { recursive: true });
  writeFileSync(join(out, name), content);
}

let opened = new Set();

function fill(fileSystem) {
  const paths = readdirSync(tree, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  write(
    fileSystem,
    paths.map((path) => [`/${relative(tree, path)}`, new Uint8Array(readFileSync(path))]),
  );
  const { open } = fileSystem;
  fileSystem.open = (path, ...rest) => {
    opened.add(path);
    return open(path, ...rest);
  };
}

const { loadPyodide } = await import(pathToFileURL(installed("pyodide/pyodide.mjs")));
const places = { indexURL: installed("pyodide/"), stdLibURL: join(tree, "..", "empty.zip") };
const lock = { ...json(installed("pyodide/pyodide-lock.json")), packages: {} };
const { pyodide, host } = await startPython(loadPyodide, places, lock, fill);

const packs = {};
let record;
for (const [pack, calls] of Object.entries(json(new URL("rehearsal.json", import.meta.url)))) {
  for (const { route, body, status = 200, with_record } of calls) {
    const text = JSON.stringify(with_record ? { ...body, record } : body);
    const nothing = () => {};
    const { reply } = JSON.parse(host.answer(route, text, "mul", nothing, nothing));
    if (reply.status !== status) throw new Error(`${route} gave ${JSON.stringify(reply)}`);
    record = reply.json.record ?? record;
  }
  packs[pack] = [...opened];
  opened = new Set();
}

const made = pyodide.runPython(`
import json
from ddz._service.routes import FILES
json.dumps({name: file.make() for name, file in FILES.items()})
`);
for (const [name, text] of Object.entries(JSON.parse(made))) save(name, text);

const { initWasm, Resvg } = await import(pathToFileURL(installed("@resvg/resvg-wasm/index.mjs")));
await initWasm(readFileSync(installed("@resvg/resvg-wasm/index_bg.wasm")));
const manifest = json(join(out, "manifest.webmanifest"));
for (const { src, sizes } of manifest.icons) {
  const options = { fitTo: { mode: "width", value: Number.parseInt(sizes, 10) }, background: manifest.theme_color };
  save(src, new Resvg(readFileSync(join(out, "page/icon.svg")), options).render().asPng());
}

console.log(JSON.stringify({ lock, packs }));
