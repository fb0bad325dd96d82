"""The shape of the project: which way imports run, and what the wheel holds."""

import ast
import os
import shutil
import sys
import zipfile
from pathlib import Path

from helpers import ROOT, run

LAYERS = ["utils", "model", "view", "controller", "main"]
SOURCES = [ROOT / "main.py", ROOT / "utils.py"]
SOURCES += [path for layer in LAYERS[1:4] for path in (ROOT / layer).rglob("*.py")]


def imports():
    """Yield each source file with its layer and a module that it imports."""
    for path in SOURCES:
        layer = path.relative_to(ROOT).parts[0].removesuffix(".py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((path, layer, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield path, layer, node.module


def test_imports_run_one_way_and_need_only_the_standard_library():
    for path, layer, module in imports():
        top = module.partition(".")[0]
        if top in LAYERS:
            assert LAYERS.index(top) <= LAYERS.index(layer), (path, module)
        else:
            assert top in sys.stdlib_module_names or path.name == "training.py", (path, module)
        assert layer == "view" or top not in ("turtle", "tkinter"), path


def test_the_view_uses_only_the_model_s_values():
    used = {module for _, layer, module in imports() if layer == "view" and "model" in module}
    assert used == {"model.board", "model.paths", "model.text"}


def test_the_wheel_holds_the_game_under_one_name_and_works_from_any_folder():
    ignored = shutil.ignore_patterns(".*", "build", "*.egg-info", "__pycache__")
    shutil.copytree(ROOT, "source", ignore=ignored)
    pip = [sys.executable, "-m", "pip", "-q", "--disable-pip-version-check"]
    built = run([*pip, "wheel", "--no-index", "--no-build-isolation", "./source"])
    assert built.returncode == 0, built.stderr
    (wheel,) = Path().glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        shipped = {name for name in archive.namelist() if "dist-info" not in name}
    data = ["model/coach/weights.bin", "controller/classroom/answers.json"]
    data += ["controller/classroom/assignment.md"]
    expected = [*(path.relative_to(ROOT).as_posix() for path in SOURCES), *data]
    assert shipped == {f"turtle2048/{name}" for name in expected}

    assert run([*pip, "install", "--no-index", "--target", "site", wheel]).returncode == 0
    Path("site/utils.py").write_text("raise SystemExit('another package')")
    env = {**os.environ, "PYTHONPATH": str(Path("site").absolute()), "COVERAGE_PROCESS_CONFIG": ""}
    game = Path("site/bin/turtle2048")
    assert "Hint: " in run([game, "--text"], "4\nh\n", env=env).stdout
    assert "greedy" in run([game, "arena", "greedy", "--games", 2], env=env).stdout
    assert run([game, "starter", "work"], env=env).returncode == 0
    assert "not written yet" in run([game, "check", "work"], env=env).stdout
