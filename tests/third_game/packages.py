"""Changed copies of the example game, laid out as an installer leaves a package."""

import shutil
from pathlib import Path

EXAMPLE = Path(__file__).parents[2] / "examples" / "tea-party"


def variant(folder, code="", entry="tea = storytable_tea:TEA", templates=None, name="storytable-tea"):
    """`code` is added to its module. A template whose text is None is removed."""
    package = folder / "storytable_tea"
    shutil.copytree(EXAMPLE / "src/storytable_tea", package, ignore=shutil.ignore_patterns("__pycache__"))
    module = package / "__init__.py"
    module.write_text(f"{module.read_text('utf-8')}\nfrom dataclasses import replace\n{code}\n", "utf-8")
    for template, text in (templates or {}).items():
        file = package / "templates" / template
        file.parent.mkdir(parents=True, exist_ok=True)
        file.unlink() if text is None else file.write_text(text)
    metadata = folder / f"{name.replace('-', '_')}-1.0.dist-info"
    metadata.mkdir()
    (metadata / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n")
    (metadata / "entry_points.txt").write_text(f"[storytable.systems]\n{entry}\n")
    return folder
