// The build puts Pyodide's own file beside this.
export function loadPyodide(options: object): Promise<any>;
