// The build puts the file beside this. It defines a global, which `loadPyodide` looks for.
export {};
