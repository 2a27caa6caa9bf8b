"""The layout of the package is its architecture."""

import ast
import inspect
import re
from collections import Counter

import networkx as nx
from helpers import ROOT
from mypy import api as mypy

import statespace as ss

PACKAGE = ROOT / "statespace"
ARCHITECTURE = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
LAYERS = re.findall(r"^\| `(\w+)(?:/|\.py)` \|", ARCHITECTURE.split("\n## ")[0], re.M)
FILES = {
    ".".join(file.relative_to(PACKAGE).with_suffix("").parts).removesuffix(".__init__"): file
    for file in sorted(PACKAGE.rglob("*.py"))
    if file.parent != PACKAGE or not file.stem.startswith("__")
}
CODE = {name: ast.parse(file.read_text(encoding="utf-8")) for name, file in FILES.items()}


def imported_by(module):
    """Our modules that one imports: at its top, for types only, or inside a function."""
    for node in ast.walk(CODE[module]):
        if isinstance(node, ast.Import):
            # The public names lie in every layer, so only the last may use them.
            uses_public_names = any(alias.name.startswith("statespace") for alias in node.names)
            assert not uses_public_names or module.startswith("cli."), module
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{module}: a relative import"
            package, _, source = node.module.partition(".")
            for alias in node.names if package == "statespace" else ():
                submodule = f"{source}.{alias.name}".lstrip(".")
                if submodule != "__version__":
                    yield submodule if submodule in FILES else source


IMPORTS = nx.DiGraph({module: set(imported_by(module)) for module in FILES})


def layer_of(module):
    return module.partition(".")[0]


def repeated(names):
    return [name for name, times in Counter(names).items() if times > 1]


def test_imports_point_only_up_the_table_of_the_architecture():
    assert set(map(layer_of, FILES)) == set(LAYERS)
    for module, imported in IMPORTS.edges:
        assert LAYERS.index(layer_of(imported)) <= LAYERS.index(layer_of(module)), module


def test_no_files_import_each_other():
    assert [part for part in nx.strongly_connected_components(IMPORTS) if len(part) > 1] == []


def test_folders_nest_at_most_two_deep():
    assert max(len(file.parent.relative_to(PACKAGE).parts) for file in FILES.values()) <= 2


def test_a_name_tells_a_module_or_a_class_from_the_others():
    nodes = [node for code in CODE.values() for node in ast.walk(code)]
    assert repeated(file.stem for file in FILES.values() if file.stem != "__init__") == []
    assert repeated(n.name.lstrip("_") for n in nodes if isinstance(n, ast.ClassDef)) == []


def test_the_engine_holds_no_wording():
    for module in (module for module in FILES if layer_of(module) == "enumeration"):
        assert "language" not in map(layer_of, IMPORTS[module]), module
        assert not re.search(r"\bwords(\(|\.\w)", FILES[module].read_text(encoding="utf-8")), module


def test_no_folder_hides_a_public_name():
    assert not set(ss.__all__) & {path.stem for path in PACKAGE.iterdir()}


def test_public_functions_document_their_arguments_and_have_an_example():
    for name in ss.__all__:
        member = getattr(ss, name)
        text = inspect.getdoc(member)
        if inspect.isfunction(member):
            assert all(part in text for part in ("Args:", "Raises:", ">>>")), name
            for argument in inspect.signature(member).parameters:
                assert argument in text, (name, argument)
        elif inspect.isclass(member):
            assert member.__doc__ and not member.__doc__.startswith(f"{name}("), name


def test_a_type_checker_catches_misspellings(monkeypatch):
    monkeypatch.chdir(ROOT)
    report, _, status = mypy.run(["tests/misspellings.py"])
    assert status == 0, report
