"""The pocket edition in Safari's engine."""

from tests.browser.pocket import stored
from tests.browser.pocket.phone import ORIGIN
from tests.browser.test_webkit import enter, start
from tests.browser.webkit import eventually, needs_webkit, webkit

pytestmark = needs_webkit


def test_a_broken_download_and_then_a_restore_and_a_game_offline(host, built, tmp_path):
    root = host.publish(built).replace(ORIGIN, f"http://127.0.0.1:{host.port}")
    with webkit(host.port, tmp_path, direct=["127.0.0.1"]) as page:
        host.broken = ["pyodide.asm"]
        page.visit(root)
        page.find("[data-step=download]")
        host.broken = ()
        page.tap("[data-step=download] button")
        eventually(lambda: page.texts("[data-whole=true]:not([hidden])"), seconds=120)
        host.stop()
        page.tap("[data-open]")
        page.type("[type=file]", str(stored.FROZEN / "backup.json"))
        eventually(lambda: "3 games added" in "".join(page.texts(".outcome")))
        page.tap(".brand")
        start(page, "runes", "Anna", "Ben", "Cleo", "Dev", "Eli")
        enter(page, "#seat-1", "[name=colour][value=black]", said="Ben")
        for left in "19", "13", "7", "1":
            enter(page, "#seat-0", '[value="colour=gold&matches=3"]', said="Anna")
            eventually(lambda left=left: f"{left} in the tray" in page.texts("#seat-0")[0])
        enter(page, "#seat-0", '[value="colour=grey&matches=1"]', said="Anna")
        page.find(".winner")
        page.visit(f"{root}history")
        eventually(lambda: "Anna" in page.texts("main")[0])
        page.visit(f"{root}rules?q=overbiuld")
        page.find("article")
        pdf = "return fetch(arguments[0]).then((got) => got.text()).then((pdf) => pdf.slice(0, 5))"
        assert page.run(pdf, f"{root}print/runes-card.pdf") == "%PDF-"
