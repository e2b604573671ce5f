"""`.importlinter` compares siblings, but never a package's `__init__` with its modules."""

from graphlib import TopologicalSorter

import grimp


def test_no_module_imports_itself_by_any_detour():
    packages = ("spieltisch", "spieltisch_games", "spieltisch_generators", "spieltisch_clients")
    graph = grimp.build_graph(*packages, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) - {module} for module in graph.modules}
    order = list(TopologicalSorter(imports).static_order())
    assert order.index("spieltisch.api.game") < order.index("spieltisch")
