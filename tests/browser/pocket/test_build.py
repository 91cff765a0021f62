"""What the build refuses, and what it leaves as it was."""

import os
import shutil
import subprocess
import sys

import pytest

from companion.pocket.build import compiling
from tests.browser.pocket.phone import CHECKOUT, build

whole_build = pytest.mark.skipif(not os.environ.get("CI"), reason="builds again; set CI=1 for it")
LACKING = "class Photo:\n    def crop(self):\n        import only_on_computers.images\n"


def copy_of_checkout(folder):
    for name in "companion", "templates", "static":
        shutil.copytree(CHECKOUT / name, folder / name)
    shutil.copy(CHECKOUT / "package.json", folder)
    for name in "node_modules", ".pocket_cache":
        (folder / name).symlink_to(CHECKOUT / name)
    return folder


def test_an_import_that_a_phone_lacks_is_found_inside_a_method(tmp_path):
    (tmp_path / "companion_photos.py").write_text(LACKING, "utf-8")
    finder = compiling.Finder([str(tmp_path)])
    finder.import_hook("companion_photos")
    with pytest.raises(ImportError, match="companion_photos imports only_on_computers"):
        compiling.check_nothing_is_missing(finder)


@whole_build
def test_the_build_fails_if_the_app_imports_what_a_phone_lacks(built, tmp_path):
    source = copy_of_checkout(tmp_path)
    (source / "companion/web/photos.py").write_text(LACKING, "utf-8")
    command = [sys.executable, "-m", "companion.pocket.build"]
    ended = subprocess.run(command, cwd=source, capture_output=True, text=True)
    assert ended.returncode == 1
    assert "companion.web.photos imports only_on_computers" in ended.stderr
    assert not (source / "dist").exists()


@whole_build
def test_a_changed_page_and_a_migration_change_only_the_app_pack(built, tmp_path):
    source = copy_of_checkout(tmp_path)
    home = source / "templates/home.html"
    home.write_text(home.read_text("utf-8").replace("<h2>", "<h2>News"), "utf-8")
    (source / "companion/store/migrations/999_next.sql").write_text("SELECT 1;", "utf-8")
    newer = build(tmp_path / "built", source)
    old, new = ({path.name for path in each.glob("packs/*")} for each in (built, newer))
    assert [name[:4] for name in new - old] == ["app-"]
