"""The pocket edition: the same pages, run by Pyodide inside one browser's service worker.

The modules here run there, except `preview`, and the scripts in `worker/` call them. `page/` has
what the pages load, and `build/` makes the folder of static files. docs/pocket.md tells the whole.
"""
