"""WebAssembly GC crashes iOS 18, so Pyodide must not use it there. See docs/pocket.md."""

import subprocess

import pytest

from tests.browser.pocket.phone import CHECKOUT

MAC = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 (KHTML, like Gecko)"
# Pyodide's loader compiles a small GC module as soon as it is imported, unless it sees iOS.
IN_A_WORKER = """
Object.defineProperty(globalThis, "navigator", { value: { userAgent: process.argv[1] } });
WebAssembly.compile = () => new Promise(() => console.log("uses GC"));
await import("./companion/pocket/worker/ipad.js");
await import("pyodide/pyodide.mjs");
"""


@pytest.mark.parametrize(
    ("user_agent", "uses_gc"),
    [
        ("Mozilla/5.0 (iPhone; CPU iPhone OS 18_3_1 like Mac OS X) Version/18.3 Safari/604", False),
        (f"{MAC} Version/18.3 Safari/605.1.15", False),
        (f"{MAC} Chrome/140.0.0.0 Safari/537.36", True),
    ],
    ids=["iPhone", "iPad posing as a Mac", "Chrome on a Mac"],
)
def test_pyodide_does_without_gc_on_ios(user_agent, uses_gc):
    command = ["node", "--input-type=module", "--eval", IN_A_WORKER, user_agent]
    said = subprocess.run(command, cwd=CHECKOUT, check=True, capture_output=True, text=True).stdout
    assert ("uses GC" in said) == uses_gc
