"""The tests' own tree."""

import ast

from tests.processes import ROOT

ACROSS_THE_PRODUCT = {"browser", "faults", "permissions", "platform", "secrets"}


def imported_by(file):
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                yield f"{getattr(node, 'module', None) or ''}.{alias.name}".lstrip(".")


def test_nothing_imports_a_test_module_or_a_conftest():
    files = [*ROOT.glob("tests/**/*.py"), *ROOT.glob("benchmarks/*.py")]
    run_by_pytest = {"conftest", *(file.stem for file in files if file.match("test_*.py"))}
    assert not [
        f"{file.relative_to(ROOT)} imports {name}"
        for file in files
        for name in imported_by(file)
        if run_by_pytest.intersection(name.split("."))
    ]


def test_each_folder_of_tests_mirrors_one_of_the_source():
    folders = {file.parent.relative_to(ROOT / "tests") for file in ROOT.glob("tests/**/test_*.py")}
    assert {str(folder) for folder in folders if not (ROOT / folder).is_dir()} == ACROSS_THE_PRODUCT
