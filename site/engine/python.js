// Starts Pyodide on our own files. The worker does it, and so does the build, to learn which files a call opens.

/** @typedef {Iterable<[string, Uint8Array]>} Files by their paths in Python's file system */

/** @param {any} fileSystem Emscripten's @param {Files} files */
export function write(fileSystem, files) {
  const folders = new Set();
  for (const [path, bytes] of files) {
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!folders.has(folder)) fileSystem.mkdirTree(folder);
    folders.add(folder);
    fileSystem.writeFile(path, bytes, { canOwn: true });
  }
}

/**
 * @param {(options: object) => Promise<any>} loadPyodide
 * @param {{indexURL: string, stdLibURL: string}} places the standard library's archive is empty: it is among our files
 * @param {object} lock Pyodide's description of itself
 * @param {(fileSystem: any) => void} fill is called before Python starts
 */
export async function startPython(loadPyodide, places, lock, fill) {
  const pyodide = await loadPyodide({
    ...places,
    lockFileContents: lock,
    packageBaseUrl: places.indexURL,
    fsInit: async (/** @type {any} */ fileSystem) => fill(fileSystem),
  });
  pyodide.pyimport("core_finder");
  return { pyodide, host: pyodide.pyimport("host") };
}
