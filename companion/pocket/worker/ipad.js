/**
 * Pyodide keeps iOS away from WebAssembly GC, which crashes iOS 18 (WebKit bug 293113). An iPad
 * calls itself a Mac, and Pyodide tells the two apart by `maxTouchPoints`, which a worker lacks.
 * So here every Safari on a Mac counts as an iPad. This must be imported before Pyodide.
 */

const { userAgent } = navigator;
if (userAgent.includes("Macintosh") && !/Chrome\/|Firefox\//.test(userAgent))
  Object.defineProperty(navigator, "userAgent", { value: `${userAgent} iPad` });
