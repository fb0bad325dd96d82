"""The shape of the project: what the core is, and which way imports run."""

import ast
import graphlib
import re
import sys

from helpers import CORE, MARKERS, ROOT

LAYERS = ["utils", "model", "view", "controller", "main"]
SOURCES = [ROOT / "main.py", ROOT / "utils.py"]
SOURCES += [path for layer in LAYERS[1:4] for path in (ROOT / layer).rglob("*.py")]
SOURCES = [path for path in SOURCES if "handouts" not in path.parent.parent.parts]


def module_name(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


OURS = {module_name(path) for path in SOURCES}


def imported_by(path):
    """Yield every module that a file imports, anywhere in it."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.level:
            assert "layercheck" in path.parts, f"{path} has a relative import"
            package = module_name(path.parents[node.level - 1])
            names = [node.module] if node.module else [alias.name for alias in node.names]
            yield from (f"{package}.{name}" for name in names)
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                inner = f"{node.module}.{alias.name}"
                yield inner if inner in OURS else node.module


IMPORTS = {module_name(path): set(imported_by(path)) for path in SOURCES}
PAIRS = {(module, used) for module, imports in IMPORTS.items() for used in imports}


def top(module):
    return module.partition(".")[0]


def test_a_loose_file_is_core_and_every_extra_is_in_a_folder():
    loose = [path for layer in ("", *LAYERS[1:4]) for path in (ROOT / layer).glob("*.py")]
    assert {path.relative_to(ROOT).as_posix() for path in loose} == {*CORE, *MARKERS}


def calls_in(module):
    path = next(path for path in SOURCES if module_name(path) == module)
    nodes = ast.walk(ast.parse(path.read_text(encoding="utf-8")))
    return {ast.unparse(node.func) for node in nodes if isinstance(node, ast.Call)}


def test_the_model_never_prints_reads_a_key_or_starts_a_process():
    model = {module for module in OURS if top(module) in ("model", "utils")}
    talkers = {module for module in model if calls_in(module) & {"print", "input"}}
    assert talkers == set()
    assert not {"subprocess", "multiprocessing"} & {top(b) for a, b in PAIRS if a in model}


def test_the_controller_parses_no_format():
    formats = {"csv", "zipfile", "tarfile", "sqlite3", "zlib", "xml", "html"}
    assert [(a, b) for a, b in PAIRS if top(a) == "controller" and top(b) in formats] == []


def test_only_the_classroom_imports_the_classroom():
    users = {a for a, b in PAIRS if ".classroom" in b and ".classroom" not in a}
    assert users == set()


def test_no_view_works_out_a_mark():
    makers = {"Marks", "Part", "StudentResult", "for_rules", "for_tests", "for_suite"}
    views = [module for module in OURS if top(module) == "view"]
    called = {name.rpartition(".")[2] for module in views for name in calls_in(module)}
    assert makers & called == set()


def test_each_folder_of_tests_mirrors_one_of_the_source():
    folders = [
        path for layer in LAYERS[1:4] for path in (ROOT / "tests" / layer).rglob("test_*.py")
    ]
    mirrored = {ROOT / path.parent.relative_to(ROOT / "tests") for path in folders}
    assert [folder for folder in mirrored if not folder.is_dir()] == []
    assert {ROOT / "model" / "classroom", ROOT / "controller" / "classroom"} <= mirrored


def test_no_screen_presses_keys_on_itself():
    app = [module for module in OURS if module.startswith("controller.") and ".app" in module]
    makers = {
        module for module in [*app, "controller.commands.launch"] if "Event" in calls_in(module)
    }
    assert makers == {"controller.app.app"}  # which passes a key on to the core


def test_no_imports_run_in_a_circle():
    order = list(graphlib.TopologicalSorter(IMPORTS).static_order())  # raises, naming a circle
    assert order.index("utils") < order.index("controller.game") < order.index("controller.app.app")


def test_the_folders_import_one_way():
    folders = {
        module_name(path.parent) for path in SOURCES if len(path.relative_to(ROOT).parts) > 2
    }
    graph = {folder: set() for folder in folders}
    for pair in PAIRS:
        user, used = (".".join(module.split(".")[:2]) for module in pair)
        if user != used and {user, used} <= folders:
            graph[user].add(used)
    order = list(graphlib.TopologicalSorter(graph).static_order())  # raises, naming a circle
    assert order.index("model.play") < order.index("model.store") < order.index("controller.app")


def test_saves_and_the_coach_call_none_of_the_core_s_functions_or_constants():
    guarded = re.compile(
        r"model\.(standard|play|store|coach|files\.(record|verse|listed|andstatus))"
    )
    allowed = {"Board", "Cell", "Direction", "Status", "Rules"}  # as types and names only
    for path in SOURCES:
        if guarded.match(module := module_name(path)):
            assert "utils" not in IMPORTS[module] and not {"Board", "Rules"} & calls_in(module)
            for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
                if getattr(node, "module", "") in ("model.board", "model.rules", "model.match"):
                    assert {alias.name for alias in node.names} <= allowed, module


def test_no_layer_imports_one_above_it():
    ours = [(module, used) for module, used in PAIRS if top(used) in LAYERS]
    assert [(a, b) for a, b in ours if LAYERS.index(top(b)) > LAYERS.index(top(a))] == []


def test_the_core_imports_no_extra_but_for_main_s_way_to_the_full_game():
    core = {module_name(ROOT / name) for name in CORE + MARKERS}
    leaks = {(module, used) for module, used in PAIRS if module in core and used in OURS - core}
    assert leaks == {("main", "controller.commands.cli")}


def test_playing_needs_only_the_standard_library():
    known = {*sys.stdlib_module_names, *LAYERS}
    needy = {module for module, used in PAIRS if top(used) not in known}
    assert {module for module in needy if not re.search("workers|classroom", module)} == set()


def test_only_the_view_imports_turtle_or_tkinter():
    users = {module for module, used in PAIRS if top(used) in ("turtle", "tkinter")}
    assert {top(module) for module in users if ".layercheck" not in module} == {"view"}


def test_the_game_s_views_use_only_the_model_s_values():
    screens = {module for module in OURS if top(module) == "view"}
    screens -= {module for module in screens if re.search("classroom|coach|exercise", module)}
    used = {used for module, used in PAIRS if module in screens and top(used) == "model"}
    assert used <= {"model.board", "model.play.paths", "model.words"}
    assert "model.board" in used


def test_no_screen_imports_another_or_the_app():
    subclass = re.compile(r"^class \w+\(\w*Screen\)", re.M)
    screens = {module_name(path) for path in SOURCES if subclass.search(path.read_text("utf-8"))}
    used = {used for module in screens for used in IMPORTS[module]}
    assert "controller.app.play" in screens
    assert used & {*screens, "controller.app.app"} == set()
