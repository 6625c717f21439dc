"""The built wheel, away from the checkout."""

import subprocess
import sys
import zipfile
from pathlib import Path

from PIL import Image

from tests.boards import HEADLESS
from tests.live.operating import prompt_says
from tests.servers import Server, eventually, paycards

ROOT = Path(__file__).parent.parent
PACKAGES = ("cli", "console", "display", "exports", "games", "jobs", "migrations", "models", "show_configs")


def test_the_wheel_holds_every_file_and_plays_an_episode(tmp_path, monkeypatch, visit):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
        packed = {name for name in wheel.namelist() if ".dist-info/" not in name}
    files = [file for folder in (*PACKAGES, "docs") for file in (ROOT / folder).rglob("*") if file.is_file()]
    files += [ROOT / "README.md", ROOT / "CHANGELOG.md"]
    assert packed == {file.relative_to(ROOT).as_posix() for file in files if "__pycache__" not in file.parts}

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))
    where = subprocess.check_output([sys.executable, "-c", "import console; print(console.__file__)"], text=True)
    assert Path(where.strip()).is_relative_to(tmp_path)
    for name, value in {**HEADLESS, "BROWSER": f"\"{Path(sys.executable).as_posix()}\" -c '' %s"}.items():
        monkeypatch.setenv(name, value)
    server = Server(tmp_path / "data", command="run").start(stdin=subprocess.DEVNULL)
    try:
        eventually(lambda: server.get("/api/screens")["connected"])
        server.begin("Ada", "李明")
        server.play()
        prompt_says(visit(server), "The episode is finished")
        assert "<h1" in server.request("GET", "/help?about=/screens").text
        paycards("display", "--server", server.url, "--screenshot", "board.png", "--size", "640x360", env=HEADLESS)
        assert len(Image.open("board.png").getcolors(1 << 24)) > 5000
        assert paycards("verify", "--data", server.data).returncode == 0
    finally:
        server.process.terminate()  # which closes its board, as a kill would not
        server.process.communicate()
